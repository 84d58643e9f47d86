/** A labelled slider that reports while it is dragged. One drag is one step of undo. */

import { el, formatNumber, write } from "../core/dom.js";
import { newGesture } from "../core/queue.js";

/**
 * @typedef {object} Range
 * @property {number} low @property {number} high
 * @property {boolean} [log] Equal steps multiply.
 * @property {boolean} [whole] Only whole numbers.
 * @property {boolean} [zero] The left end of a logarithmic slider is 0.
 */

const STEPS = 200;

/**
 * @param {string} name @param {string} help @param {Range} range
 * @param {(value: number, gesture: string) => void} change
 * @param {(value: number) => string} [format]
 */
export function slider(name, help, range, change, format = formatNumber) {
  const output = el("span.value");
  const title = el("span", {}, name);
  const input = el("input", { type: "range", min: 0, "aria-label": name });
  const steps = () => (range.whole && !range.log ? range.high - range.low : STEPS);
  /** @type {string | null} */
  let gesture = null;

  /** @param {number} share From 0 to 1. */
  function valueAt(share) {
    const { low, high, log, whole, zero } = range;
    if (zero && share === 0) return 0;
    const value = Number(
      (log ? low * (high / low) ** share : low + share * (high - low)).toPrecision(2),
    );
    return whole ? Math.round(value) : Math.min(high, Math.max(low, value));
  }

  /** @param {number | null} value */
  function print(value) {
    write(output, (input.ariaValueText = value === null ? "auto" : format(value)));
  }

  input.oninput = () => {
    const value = valueAt(input.valueAsNumber / steps());
    print(value);
    change(value, (gesture ??= newGesture()));
  };
  input.onchange = input.onpointerup = input.onblur = () => (gesture = null);

  return {
    root: el("label.slider", { title: help }, title, input, output),
    input,
    /** Show a value, unless the visitor is holding the slider. @param {number | null} value @param {Range} [newRange] */
    show(value, newRange = range) {
      if (gesture) return;
      const { low, high, log } = (range = newRange);
      if (input.max !== String(steps())) input.max = String(steps());
      // Neighbouring steps may round to one value: moving back would trap the arrow keys.
      if (value === null) input.valueAsNumber = steps() / 5;
      else if (valueAt(input.valueAsNumber / steps()) !== value) {
        input.valueAsNumber =
          steps() *
          (log
            ? Math.log(Math.max(value, low) / low) / Math.log(high / low)
            : (value - low) / (high - low));
      }
      print(value);
    },
  };
}
