/** Outlines the candidate groups on the map, and pins a number to each. */

import { el } from "../core/dom.js";
import { store } from "../core/store.js";
import { hover } from "../plot/pointer.js";
import { frame, pointAt, toPixels } from "../plot/view.js";
import { inquiry, open, told } from "./inquiry.js";

/** The largest disc, in pixels. */
const REACH = 20;
/** The line and the wash of the open group, and of the others. */
const COLOURS = {
  light: { open: ["#4553d8", "#e6e9fd"], other: ["#a9afbf", "#f3f4f8"] },
  dark: { open: ["#a0a9ff", "#2b3059"], other: ["#565e73", "#222733"] },
};

/** @returns {Candidate[]} None while they are of other points than those on the map. */
function groups() {
  const { findings } = told;
  return findings?.among === store.picture.among && inquiry.tab === "groups" && !store.selection
    ? findings.groups
    : [];
}

/** @param {Int32Array} rows @param {number} cell @returns {Position[]} One row's pixel in each cell. */
function thinned(rows, cell) {
  const [view, [width, height], places] = [frame(), store.look.size, new Map()];
  for (const row of rows) {
    const [x, y] = toPixels(pointAt(row), view);
    if (x > -REACH && x < width + REACH && y > -REACH && y < height + REACH)
      places.set(Math.round(x / cell) * 1e5 + Math.round(y / cell), [x, y]);
  }
  return [...places.values()];
}

/**
 * A disc under each row makes one shape, whatever the group's own. Sparse rows get larger discs.
 * @param {CanvasRenderingContext2D} under Takes the wash, below the points.
 * @param {CanvasRenderingContext2D} over Takes the line, which a dense cloud must not bury.
 * @param {number} radius Of a point.
 */
export function paintOutlines(under, over, radius) {
  const isOpen = (/** @type {Candidate} */ group) => group.key === told.subject?.key;
  const others = groups().filter((group) => group.likely && !isOpen(group));
  for (const group of [...others, ...groups().filter(isOpen)]) {
    const spacing =
      2 * REACH * Math.sqrt(thinned(group.rows, 2 * REACH).length / group.rows.length);
    const reach = Math.min(REACH, Math.max(2 + 2 * radius, 0.7 * spacing));
    const places = thinned(group.rows, reach / 2);
    const [line, wash] = COLOURS[store.dark ? "dark" : "light"][isOpen(group) ? "open" : "other"];
    discs(under, places, reach, wash);
    discs(over, places, reach + (isOpen(group) ? 1.8 : 1), line);
    over.globalCompositeOperation = "destination-out";
    discs(over, places, reach, line);
    over.globalCompositeOperation = "source-over";
  }
}

/**
 * @param {CanvasRenderingContext2D} context @param {Position[]} places
 * @param {number} radius @param {string} colour
 */
function discs(context, places, radius, colour) {
  context.fillStyle = colour;
  for (const [x, y] of places) {
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
    context.fill();
  }
}

/** @param {HTMLElement} layer */
export function placePins(layer) {
  const stop = (/** @type {Event} */ event) => event.stopPropagation();
  const pin = (/** @type {number} */ index) =>
    el(
      "button.pin",
      {
        "aria-label": `Group ${index + 1} on the map`,
        onclick: () => open(groups()[index].key),
        onpointerenter: () =>
          layer.parentElement && hover(layer.parentElement, groups()[index].row),
        onpointermove: stop,
        onpointerdown: stop,
        onkeydown: stop,
      },
      String(index + 1),
    );
  while (layer.children.length > groups().length) layer.lastChild?.remove();
  groups().forEach((group, index) => {
    const node = /** @type {HTMLElement} */ (
      layer.children[index] ?? layer.appendChild(pin(index))
    );
    const [left, top] = toPixels(pointAt(group.row));
    Object.assign(node.style, { left: `${left}px`, top: `${top}px` });
    node.ariaCurrent = String(group.key === told.subject?.key);
  });
}
