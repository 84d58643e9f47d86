/** The P explorer's controls: which entries it sweeps, and choosing one of its values. */

import { el, fillSelect } from "../core/dom.js";
import { onlyRow } from "../controls/overview.js";
import { send } from "../core/queue.js";
import { setLook, store, watch } from "../core/store.js";

/** @type {Record<string, [axis: number, sign: number]>} */
const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowDown: [1, -1], ArrowUp: [1, 1] };

/** @returns {HTMLElement} The menus, which offer the entries that the P editor shows. */
export function createSweep() {
  const [across, up] = ["Entry to sweep", "Second entry to sweep"].map((name) =>
    el("select", { "aria-label": name, title: name, onchange: choose }),
  );
  function choose() {
    const chosen = new Set([across.value, up.value].filter(Boolean));
    setLook({ swept: [...chosen].map((pair) => pair.split(" ").map(Number)) });
  }
  watch(
    (state) => ({ classes: state.classes.map(({ id, name }) => ({ id, name })), only: onlyRow() }),
    ({ classes, only }) => {
      const below = classes
        .flatMap((row, index) =>
          classes
            .slice(0, index)
            .reverse()
            .map((column) => [row, column]),
        )
        .reverse();
      const options = [...below, ...classes.map((item) => [item, item])]
        .filter((pair) => only === null || pair.some(({ id }) => id === only))
        .map(([row, column]) => [`${row.id} ${column.id}`, `P[${row.name}, ${column.name}]`]);
      fillSelect(across, options);
      fillSelect(up, [["", "no second entry"], ...options]);
      across.selectedIndex = up.selectedIndex = 0;
      choose();
    },
    "state look",
  );
  // A reload, or the way back from a lesson, brings its own entries.
  watch(
    () => store.look.swept.map((pair) => pair.join(" ")),
    ([first = "", second = ""]) => ([across.value, up.value] = [first, second]),
    "look",
  );
  return el("div.row.sweep", {}, across, up);
}

/**
 * Let a click on the drawn plot apply its value of P, and the arrow keys the next value along.
 * @param {any} plot @param {number[][] | undefined} swept The entries, if this is the explorer.
 */
export function offerValues(plot, swept) {
  plot.removeAllListeners("plotly_click");
  Object.assign(plot, { role: swept ? "application" : "img", tabIndex: swept ? 0 : -1 });
  plot.onkeydown = null;
  if (!swept) return;
  const apply = (/** @type {number[] | undefined} */ values) =>
    values &&
    send({ op: "entries", entries: swept.map((pair, index) => [...pair, values[index]]) });
  plot.on("plotly_click", (/** @type {any} */ event) => apply(event.points[0].customdata));

  const place = (/** @type {number} */ id) => store.state.classes.findIndex((c) => c.id === id);
  let now = swept.map(([row, column]) => store.state.P[place(row)]?.[place(column)]);
  plot.onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    const [axis, sign] = [ARROWS[event.key][0] % swept.length, ARROWS[event.key][1]];
    const gap = (/** @type {number[]} */ values) =>
      Math.hypot(...values.map((value, index) => value - now[index]));
    /** @type {number[][]} */
    const offered = plot.data[0].customdata;
    const [next] = offered
      .filter((values) => sign * (values[axis] - now[axis]) > 0)
      .sort((a, b) => gap(a) - gap(b));
    apply(next);
    now = next ?? now;
  };
}
