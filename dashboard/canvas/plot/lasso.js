/** The Select tool: draws a lasso, keeps the points inside it, and paints both. */

import { pen } from "../core/dom.js";
import { on, set, store } from "../core/store.js";
import { drawRing, ink } from "./markers.js";
import { stamp, stampPoints } from "./stamps.js";
import { frame, nearest, toPixels, toScene } from "./view.js";

/** @param {Iterable<number>} rows In ascending order. */
export function select(rows) {
  const selection = Int32Array.from(rows);
  if (selection.length || store.selection) set({ selection: selection.length ? selection : null });
}

/** @param {Position[]} lasso @returns {Path2D} In pixels. */
function outline(lasso) {
  const [path, view] = [new Path2D(), frame()];
  for (const position of lasso) path.lineTo(...toPixels(position, view));
  path.closePath();
  return path;
}

/**
 * Fill the lasso out of sight, and read off which points it covers.
 * @param {Position[]} lasso @param {boolean} adding Keep the points that were selected already.
 */
function selectWithin(lasso, adding) {
  const [[width, height], { points }, { x, y, scale }] = [store.look.size, store.picture, frame()];
  const context = pen(new OffscreenCanvas(width, height));
  context.fill(outline(lasso));
  const { data } = context.getImageData(0, 0, width, height);
  const before = new Set(adding ? store.selection : null);
  const rows = [];
  for (let row = 0; 2 * row < points.length; row++) {
    const left = Math.floor((points[2 * row] - x) / scale);
    const top = Math.floor((y - points[2 * row + 1]) / scale);
    const inside = left >= 0 && left < width && data[4 * (top * width + left) + 3] > 127;
    if (inside || before.has(row)) rows.push(row);
  }
  select(rows);
}

/** @param {PointerEvent | KeyboardEvent} event */
function finish(event) {
  const { lasso } = store;
  if (!lasso || ("key" in event && event.key !== "Shift")) return;
  set({ lasso: null });
  // A second finger turns the gesture into a pinch.
  if (event.type.endsWith("up")) selectWithin(lasso, event.ctrlKey || event.metaKey);
}
for (const type of /** @type {const} */ (["pointerup", "pointerdown", "pointercancel", "keyup"]))
  addEventListener(type, finish, true);

export const LASSO = {
  /** @param {Position} at @param {number} reach */
  click(at, reach) {
    const row = nearest(store.picture.points, toScene(at), reach);
    select(row < 0 ? [] : [row]);
  },
  /** @param {Position} start @returns {(from: Position, to: Position) => void} */
  drag(start) {
    const lasso = [toScene(start)];
    return (_, to) => {
      lasso.push(toScene(to));
      set({ lasso });
    };
  },
};

let among = -1;
on("picture", () => {
  if (among !== store.picture.among) select([]);
  ({ among } = store.picture);
});

/** The rings round the selected points, and all that they were painted from. */
const rings = { canvas: document.createElement("canvas"), from: /** @type {unknown[]} */ ([]) };

/** @param {Int32Array} selection @param {number} radius Of a point. */
function paintRings(selection, radius) {
  const { canvas } = rings;
  const sight = JSON.stringify([frame(), store.look.size, store.dark, devicePixelRatio]);
  const from = [selection, store.picture.points, sight];
  if (from.every((part, index) => part === rings.from[index])) return;
  rings.from = from;
  [canvas.width, canvas.height] = store.look.size.map((side) =>
    Math.round(side * devicePixelRatio),
  );
  const size = selection.length < 10 ? 7 : radius * 1.5;
  const ring = stamp(`selected ${store.dark}`, size, canvas, (context, at) =>
    drawRing(context, at, size, ink().accent, { width: Math.min(1.5, size / 3) }),
  );
  const image = new ImageData(canvas.width, canvas.height);
  let next = 0;
  stampPoints(image, store.picture.points, (row) =>
    row === selection[next] && ++next ? ring : null,
  );
  pen(canvas).putImageData(image, 0, 0);
}

/** @param {CanvasRenderingContext2D} context @param {number} radius Of a point. */
export function paintSelection(context, radius) {
  if (store.selection) {
    paintRings(store.selection, radius);
    context.drawImage(rings.canvas, 0, 0, ...store.look.size);
  }
  if (!store.lasso) return;
  const path = outline(store.lasso);
  Object.assign(context, {
    fillStyle: `${ink().accent}22`,
    strokeStyle: ink().accent,
    lineWidth: 1.5,
  });
  context.fill(path);
  context.stroke(path);
}
