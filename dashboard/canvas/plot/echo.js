/** Shows at once what the server has not painted yet: waiting edits, the brush and the hover. */

import { paintLabel, pointRadius } from "./cloud.js";
import { paintSelection } from "./lasso.js";
import { drawMarker, drawRing, ink } from "./markers.js";
import { editsAfter } from "../core/queue.js";
import { store } from "../core/store.js";
import { frame, toPixels } from "./view.js";

/** @type {Record<string, (context: CanvasRenderingContext2D, edit: any) => void>} */
const ECHOES = {
  draw(context, { points, truth }) {
    for (const point of points)
      drawMarker(context, toPixels(point), Math.max(pointRadius(), 1.6), truth ?? -1);
  },
  erase(context, { path, radius }) {
    context.beginPath();
    for (const point of [path[0], ...path]) context.lineTo(...toPixels(point));
    const pen = { lineCap: "round", lineJoin: "round", strokeStyle: `${ink().paper}d0` };
    Object.assign(context, pen, { lineWidth: (2 * radius) / frame().scale }).stroke();
  },
  move: (context, { to }) => drawMarker(context, toPixels(to), 4, -1),
  label: (context, { at, class_id }) => paintLabel(context, at, class_id),
};

/** @returns {boolean} Whether there is anything to echo over this picture. */
export function hasEcho(picture = store.picture) {
  const waiting = editsAfter(picture.acknowledged);
  return (
    Boolean(store.cursor || store.selection || store.lasso) ||
    waiting.some(({ edit }) => edit.op in ECHOES)
  );
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {boolean} aiming Whether the keyboard's cursor is in this panel.
 */
export function paintEcho(context, aiming, picture = store.picture) {
  for (const { edit } of editsAfter(picture.acknowledged)) ECHOES[edit.op]?.(context, edit);
  if (picture.points === store.picture.points) paintSelection(context, pointRadius());
  if (!store.cursor) return;
  const at = toPixels(store.cursor);
  if (store.hovered) drawRing(context, toPixels(store.hovered), 8, ink().text);
  if (store.tool === "draw" || store.tool === "erase") {
    drawRing(context, at, store.brush.radius, `${ink().text}99`, { width: 1, dash: [4, 3] });
  }
  if (aiming) {
    Object.assign(context, { lineWidth: 1.5, strokeStyle: ink().text });
    context.stroke(new Path2D(`M${at[0] - 16} ${at[1]}h11m10 0h11m-16-16v11m0 10v11`));
  }
}
