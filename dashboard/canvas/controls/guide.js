/** During a lesson's step, the stage shows only that step's controls, and points at one. */

import { all } from "../core/dom.js";
import { emit, on, store } from "../core/store.js";

/** @typedef {{control: string | null, classes: number[]}} Pointer */

/** @type {Record<string, string>} The controls that are whole parts of the stage. */
const PARTS = { chart: "[data-part=curves]", classes: ".vl-chip-list" };

/** @type {string[] | null} Null shows every control. */
let wanted = null;
/** @type {Pointer | undefined} */
let pointer;

/** @param {string} name */
const selector = (name) => PARTS[name] ?? `[data-control="${name}"]`;

/** @param {Pointer} pointer */
function target({ control, classes }) {
  if (classes.length === 2) return `[data-entry="${classes.join(" ")}"]`;
  if (classes.length === 1) return `.vl-chip:has([data-id="${classes[0]}"])`;
  return control && selector(control);
}

function mark() {
  const [stage] = all(document.body, ".vl-stage");
  if (!stage) return;
  /** @param {string} name @param {string | null | undefined} chosen A selector. */
  function only(name, chosen) {
    const nodes = chosen ? all(stage, chosen) : [];
    for (const node of new Set([...all(stage, `.${name}`), ...nodes])) {
      node.classList.toggle(name, nodes.includes(node));
    }
  }
  stage.classList.toggle("vl-guided", Boolean(wanted));
  only("vl-wanted", wanted?.map(selector).join());
  const [before] = all(stage, ".vl-pointed");
  only("vl-pointed", pointer && target(pointer));
  const [now] = all(stage, ".vl-pointed");
  if (now !== before && now?.matches(".vl-slider, .vl-cell")) emit("pointed", now);
}

/** @param {string[] | null} controls @param {Pointer} [next] The control for the next goal. */
export function guide(controls, next) {
  [wanted, pointer] = [controls, next];
  mark();
}

// Chips and cells are built anew when the classes change.
on("state", () => pointer && queueMicrotask(mark));
on("place", () => (store.place === "lessons" ? mark() : guide(null)));
