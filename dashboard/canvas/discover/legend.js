/** The map's heading: what colours the points, and how they are placed. */

import { el, fillSelect, pen, segmented } from "../core/dom.js";
import { on, store } from "../core/store.js";
import { swatch } from "../plot/markers.js";
import { ask, inquiry } from "./inquiry.js";

/** `SHADES` in `analysis/discovery/colouring.py`. */
const SHADES = 32;
/** From low to high. Low values fade into the theme's paper. */
const RAMPS = {
  light: ["#d3d8e3", "#8fa2f0", "#7a3fd0", "#7d0f56"],
  dark: ["#3d4558", "#6f62d8", "#e06aa8", "#ffd978"],
};
const stops = () => RAMPS[store.dark ? "dark" : "light"];

/** @returns {string[]} A colour for each step of the ramp. */
export function shades() {
  const context = pen(new OffscreenCanvas(SHADES, 1));
  const ramp = (context.fillStyle = context.createLinearGradient(0, 0, SHADES, 0));
  stops().forEach((colour, index, { length }) => ramp.addColorStop(index / (length - 1), colour));
  context.fillRect(0, 0, SHADES, 1);
  const { data } = context.getImageData(0, 0, SHADES, 1);
  return Array.from({ length: SHADES }, (_, step) => `rgb(${data.slice(4 * step, 4 * step + 3)})`);
}

/** @param {Picture["colouring"]} colouring @returns {(Node | string)[]} */
function key({ names, ends }) {
  if (!ends)
    return names.map((name, id) =>
      el("span.row", { title: name }, swatch({ id, known: true }), name),
    );
  const ramp = el("span.ramp");
  ramp.style.background = `linear-gradient(90deg, ${stops()})`;
  return [ends[0], ramp, ends[1]];
}

/** @returns {HTMLElement} */
export function createLegend() {
  const colour = el("select", {
    title: "Novelty is high where no label reaches, and confidence is low between classes",
    onchange: () => ask({ colour: colour.value }),
  });
  const legend = el("div.row.map-key", { tabIndex: -1 });
  const stage = el("span.muted", { "data-testid": "placing" });
  const placing = segmented(
    "Placing",
    [
      ["map", "Neighbours", "t-SNE: like rows lie together, but far distances mean little"],
      ["plain", "PCA", "The two directions in which the rows vary most"],
    ],
    (choice) => ask({ mapped: choice === "map" }),
  );
  /** @type {Partial<Picture>} */
  let shown = {};
  on("dark", () => (shown = {}));
  on("picture dark inquiry", () => {
    const { map, colourable, colouring } = store.picture ?? {};
    if (!map) return;
    if (colourable !== shown.colourable) fillSelect(colour, colourable);
    if (colouring !== shown.colouring) {
      colour.value = colouring.key;
      legend.replaceChildren(...key(colouring));
    }
    shown = store.picture;
    placing.root.hidden = !map.ready;
    placing.show(inquiry.mapped ? "map" : "plain");
    const { projection } = store.state;
    stage.textContent = map.stage
      ? `A clearer map is coming. ${map.stage}`
      : map.ready
        ? ""
        : projection;
    stage.classList.toggle("vl-working", Boolean(map.stage));
  });
  return el(
    "div.map-head",
    {},
    el("label.row", {}, "Colour by", colour),
    legend,
    stage,
    placing.root,
  );
}
