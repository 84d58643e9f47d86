/** One entry of P, which is dragged, typed or stepped with the arrow keys. */

import { el } from "../core/dom.js";
import { newGesture, send } from "../core/queue.js";
import { emit } from "../core/store.js";

const PER_PIXEL = 0.01;
/** @type {Record<string, number>} */
const KEY_STEPS = { ArrowUp: 0.05, ArrowDown: -0.05 };
/** A comma here groups thousands for some people, and starts the decimals for others. */
const AMBIGUOUS = /^[-+]?[1-9]\d{0,2},\d{3}$/;

const rounded = (/** @type {number} */ value) => Math.round(value * 100) / 100;

/** @param {HTMLInputElement} input @param {number} value */
export function fillCell(input, value) {
  const text = String(Number(value.toPrecision(Math.abs(value) < 1 ? 3 : 4)));
  if (input.value === text && input.defaultValue === text) return;
  input.value = input.defaultValue = text;
  input.dataset.sign = value < 0 ? "negative" : "positive";
  input.style.setProperty("--heat", `${Math.min(1, Math.abs(value)) * 100}%`);
}

/** @param {string} typed @returns {number | string} The value, or why there is none. */
function read(typed) {
  const text = typed.trim().replaceAll("−", "-");
  if (AMBIGUOUS.test(text)) {
    const [whole, part] = text.split(",");
    return `“${typed}” can be read in two ways. Type ${whole}${part} or ${whole}.${part}.`;
  }
  const value = text ? Number(text.replace(",", ".")) : NaN;
  return Number.isFinite(value) ? value : `“${typed}” is not a number. Type one such as −0.5.`;
}

/** @param {SceneClass} row @param {SceneClass} column @returns {HTMLInputElement} */
export function createCell(row, column) {
  const input = el(row === column ? "input.cell.diagonal" : "input.cell", {
    "aria-label": `P: ${row.name}, ${column.name}`,
    title: `${row.name} and ${column.name}: drag, or click and type. ${
      row === column
        ? "Larger makes this class smoother."
        : "Below 0 they resemble each other; above 0 they differ."
    }`,
    "data-entry": `${row.id} ${column.id}`,
    autocomplete: "off",
  });
  const shown = () => Number(input.defaultValue);

  /** @param {number} value @param {string} [gesture] */
  function commit(value, gesture) {
    fillCell(input, value);
    send({ op: "entries", entries: [[row.id, column.id, value]] }, gesture);
  }

  /** A held cell is being typed in or dragged, and the server's values leave it alone. */
  function release() {
    delete input.dataset.held;
    input.value = input.defaultValue;
    emit("state");
  }

  function finish() {
    if (!("held" in input.dataset)) return;
    const value = read(input.value);
    if (typeof value === "number") commit(value);
    else emit("refusal", { text: value });
    release();
  }

  input.oninput = () => (input.dataset.held = "");
  input.onblur = finish;
  input.onkeydown = (event) => {
    if (event.key === "Enter") finish();
    if (event.key === "Escape") release();
    if (!(event.key in KEY_STEPS)) return;
    event.preventDefault();
    const typed = read(input.value);
    delete input.dataset.held;
    commit(rounded((typeof typed === "number" ? typed : shown()) + KEY_STEPS[event.key]));
  };
  input.onpointerdown = (down) => {
    if (down.button || "held" in input.dataset) return;
    down.preventDefault();
    input.setPointerCapture(down.pointerId);
    const [start, gesture] = [shown(), newGesture()];
    input.onpointermove = (event) => {
      const [right, up] = [event.clientX - down.clientX, down.clientY - event.clientY];
      // A finger drags sideways, since up and down it scrolls the page.
      const touch = down.pointerType === "touch";
      const begun = touch ? Math.abs(right) > 8 + Math.abs(up) : Math.hypot(right, up) >= 4;
      if (!("held" in input.dataset) && !begun) return;
      input.dataset.held = "";
      const value = rounded(start + (touch ? right : right + up) * PER_PIXEL);
      if (value !== shown()) commit(value, gesture);
    };
    input.onpointerup = input.onpointercancel = ({ type }) => {
      input.onpointermove = input.onpointerup = input.onpointercancel = null;
      if ("held" in input.dataset) return release();
      if (type === "pointercancel") return;
      input.focus();
      input.select();
    };
  };
  return input;
}
