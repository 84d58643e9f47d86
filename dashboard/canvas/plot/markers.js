/** Each class's marker: filled if the class is known, hollow if it is unknown. */

import { svg } from "../core/dom.js";
import { store } from "../core/store.js";

/** @type {Record<string, string>} In a 24 × 24 box, each about as heavy as a disc of radius 8. */
const OUTLINES = {
  circle: "M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16z",
  square: "M5 5h14v14H5z",
  "triangle-up": "M12 1.5L21.5 18h-19z",
  diamond: "M12 2l10 10-10 10L2 12z",
  "triangle-down": "M12 22.5L2.5 6h19z",
  cross: "M8.5 2.5h7v6h6v7h-6v6h-7v-6h-6v-7h6z",
  x: "M7.5 2.5L12 7l4.5-4.5 5 5L17 12l4.5 4.5-5 5L12 17l-4.5 4.5-5-5L7 12 2.5 7.5z",
};
export const STAR = new Path2D(
  "M12 1l3 7.5 8 .6-6.1 5.2 1.9 7.8L12 17.9l-6.8 4.2 1.9-7.8L1 9.1l8-.6z",
);

/** Colours that the canvas needs and CSS cannot give it. */
export function ink() {
  return store.dark
    ? { paper: "#1a1e27", text: "#eef0f5", alert: "#ff6b6b", accent: "#b79cff" }
    : { paper: "#ffffff", text: "#1d2230", alert: "#d61f3d", accent: "#6b3fd4" };
}

/** @param {number} id A class id, or anything else for no evidence. */
export function styleOf(id) {
  return store.catalogue.styles[id] ?? { colour: store.catalogue.noEvidence, shape: "circle" };
}

/** @param {{id: number, known: boolean}} item @returns {SVGElement} */
export function swatch({ id, known }) {
  const { colour, shape } = styleOf(id);
  const node = svg(OUTLINES[shape], "vl-swatch");
  Object.assign(node.style, known ? { fill: colour } : { fill: "none", stroke: colour });
  return node;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {[number, number]} at In pixels.
 * @param {number} radius @param {number} id
 * @param {{hollow?: boolean, outline?: Path2D, edge?: string}} [options]
 */
export function drawMarker(context, [x, y], radius, id, { hollow, outline, edge } = {}) {
  const { colour, shape } = styleOf(id);
  const path = outline ?? new Path2D(OUTLINES[shape]);
  const unit = radius / 8;
  const open = hollow && radius >= 2;
  context.save();
  context.transform(unit, 0, 0, unit, x - 12 * unit, y - 12 * unit);
  context.lineJoin = "round";
  context.fillStyle = open ? ink().paper : colour;
  context.strokeStyle = open ? colour : (edge ?? ink().paper);
  context.lineWidth = (edge ? 2.6 : 1.3) / unit;
  if (!open && radius >= 2) context.stroke(path);
  context.fill(path);
  if (open) context.stroke(path);
  context.restore();
}

/**
 * @param {CanvasRenderingContext2D} context @param {[number, number]} at
 * @param {number} radius @param {string} colour
 * @param {{width?: number, fill?: string, dash?: number[]}} [options]
 */
export function drawRing(context, [x, y], radius, colour, { width = 1.5, fill, dash = [] } = {}) {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  if (fill) {
    context.fillStyle = fill;
    context.fill();
  }
  context.setLineDash(dash);
  Object.assign(context, { lineWidth: width, strokeStyle: colour }).stroke();
  context.setLineDash([]);
}
