/** Paints a panel's points, labels and overlays. */

import { clearImage } from "../core/dom.js";
import { drawMarker, drawRing, ink, STAR } from "./markers.js";
import { stamp, stampPoints } from "./stamps.js";
import { store } from "../core/store.js";
import { frame, pointAt, toPixels } from "./view.js";

const NO_EVIDENCE = 255;
/** Past this many labels, they are stamped small instead of drawn large. */
const MANY_LABELS = 250;

/** @returns {number} A radius in pixels at which the points neither vanish nor bury the regions. */
export function pointRadius() {
  const [width, height] = store.look.size;
  const room = Math.sqrt((width * height) / Math.max(store.picture.points.length / 2, 1));
  return Math.round(Math.min(3.8, Math.max(0.6, 0.68 * Math.sqrt(room) - 0.2)) * 5) / 5;
}

/**
 * Edges go under the points, with the regions.
 * @param {CanvasRenderingContext2D} context @param {Panel} panel
 */
export function paintEdges(context, panel, picture = store.picture) {
  const edges = panel.edges ?? picture.edges;
  if (!edges) return;
  const view = frame();
  context.beginPath();
  for (let index = 0; index < edges.length; index += 2) {
    context.moveTo(...toPixels(pointAt(edges[index], picture), view));
    context.lineTo(...toPixels(pointAt(edges[index + 1], picture), view));
  }
  const globalAlpha = Math.min(0.45, 24 / Math.sqrt(edges.length));
  Object.assign(context, { lineWidth: 0.5, strokeStyle: ink().text, globalAlpha }).stroke();
  context.globalAlpha = 1;
}

/** @param {CanvasRenderingContext2D} context @param {Panel} panel */
export function paintCloud(context, panel, picture = store.picture) {
  const { canvas } = context;
  const { points, unknown, labels } = picture;
  const radius = pointRadius();
  const image = clearImage("cloud", canvas.width, canvas.height);
  const ringStamp = (/** @type {string} */ colour, /** @type {number} */ size) =>
    stamp(colour, size, canvas, (pen, at) =>
      drawRing(pen, at, size, colour, { width: Math.min(1.5, radius) }),
    );

  /** @type {import("./stamps.js").Stamp[]} */
  const byClass = [];
  stampPoints(image, points, (row) => {
    const id = panel.predicted?.[row] ?? NO_EVIDENCE;
    const hollow = () => unknown.includes(id);
    return (byClass[id] ??= stamp(`${id} ${hollow()} ${store.dark}`, radius, canvas, (pen, at) =>
      drawMarker(pen, at, hollow() ? radius * 0.9 : radius, id, { hollow: hollow() }),
    ));
  });
  if (panel.mistakes) {
    const ring = ringStamp(ink().alert, radius * 1.9);
    stampPoints(image, points, (row) => (panel.mistakes?.[row] ? ring : null));
  }
  const many = labels.rows.length > MANY_LABELS;
  if (many) {
    const [ring, rows] = [ringStamp(ink().text, radius * 1.6), new Set(labels.rows)];
    stampPoints(image, points, (row) => (rows.has(row) ? ring : null));
  }
  context.putImageData(image, 0, 0);

  if (panel.prototypes) paintPrototypes(context, panel.prototypes);
  if (!many)
    labels.rows.forEach((row, index) =>
      paintLabel(context, pointAt(row, picture), labels.ids[index], labels.negative[index]),
    );
  for (const [row, id] of panel.seeds ?? []) {
    drawMarker(context, toPixels(pointAt(row, picture)), 7.5, id, {
      outline: STAR,
      edge: ink().text,
    });
  }
  for (const row of panel.suspects ?? []) {
    const at = toPixels(pointAt(row, picture));
    drawRing(context, at, many ? radius + 4 : 14, ink().alert, { width: 2, dash: [4, 2] });
  }
  for (const row of picture.conflicts)
    drawRing(context, toPixels(pointAt(row, picture)), 14, ink().alert, { width: 2 });
}

/**
 * A label of an unknown class is withheld, and has a dashed ring. A negative one is struck out.
 * @param {CanvasRenderingContext2D} context @param {[number, number]} position
 * @param {number} id @param {number} [negative]
 */
export function paintLabel(context, position, id, negative) {
  const at = toPixels(position);
  const withheld = store.picture.unknown.includes(id);
  const size = store.look.size[0] < 260 || store.picture.labels.rows.length > 15 ? 7.5 : 10;
  drawRing(context, at, size, ink().text, {
    width: withheld ? 1 : size / 5,
    fill: ink().paper,
    dash: withheld ? [3, 3] : [],
  });
  drawMarker(context, at, size * 0.56, id, { hollow: withheld || Boolean(negative) });
  if (negative) {
    Object.assign(context, { lineWidth: 2, strokeStyle: ink().text });
    context.stroke(new Path2D(`M${at[0] - 7} ${at[1] + 7}l14-14`));
  }
}

/** @param {CanvasRenderingContext2D} context @param {Float64Array} prototypes */
function paintPrototypes(context, prototypes) {
  context.beginPath();
  for (let index = 0; index < prototypes.length; index += 2) {
    const [x, y] = toPixels(prototypes.subarray(index, index + 2));
    context.moveTo(x - 4, y);
    context.lineTo(x + 4, y);
    context.moveTo(x, y - 4);
    context.lineTo(x, y + 4);
  }
  Object.assign(context, { lineWidth: 1.6, strokeStyle: ink().text }).stroke();
}
