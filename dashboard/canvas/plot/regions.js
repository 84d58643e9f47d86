/** Paints a panel's regions from the server's grid of classes and strengths. */

import { clearImage, pen } from "../core/dom.js";
import { ink, styleOf } from "./markers.js";
import { store } from "../core/store.js";
import { toPixels } from "./view.js";

/** In the grid: shading that belongs to no class, such as novelty. */
const ACCENT = 254;
const STRIPE = 7;

const scratch = new OffscreenCanvas(1, 1);
/** @type {OffscreenCanvas | undefined} */
let stripes;

/** @param {string} colour `#rrggbb` @returns {number} As a transparent little-endian pixel. */
function pixel(colour) {
  const value = parseInt(colour.slice(1), 16);
  return (value >> 16) | (value & 0xff00) | ((value & 0xff) << 16);
}

function stripeTile() {
  const tile = new OffscreenCanvas(STRIPE, STRIPE);
  const context = pen(tile);
  Object.assign(context, { lineWidth: 2, strokeStyle: "rgba(0, 0, 0, 0.55)" });
  context.stroke(new Path2D(`M-1 1l2-2M0 ${STRIPE}L${STRIPE} 0M${STRIPE - 1} ${STRIPE + 1}l2-2`));
  return tile;
}

/**
 * Draw the cells of the classes that `wanted` accepts, smoothly scaled to the present view.
 * @param {CanvasRenderingContext2D} context @param {Panel} panel
 * @param {Picture} picture @param {(id: number) => boolean} wanted
 */
function drawCells(context, { classes, strength }, { grid, window }, wanted) {
  if (!classes || !strength) return;
  const colours = Int32Array.from({ length: 256 }, (_, id) => {
    if (!wanted(id)) return -1;
    return pixel(id === ACCENT ? ink().accent : styleOf(id).colour);
  });
  const image = clearImage("regions", grid[0], grid[1]);
  const cells = new Uint32Array(image.data.buffer);
  const opacity = classes[0] === ACCENT ? 0.7 : store.dark ? 0.5 : 0.44;
  for (let index = 0; index < cells.length; index++) {
    const colour = colours[classes[index]];
    if (colour >= 0) cells[index] = colour | ((strength[index] * opacity) << 24);
  }
  if (scratch.width !== grid[0] || scratch.height !== grid[1])
    [scratch.width, scratch.height] = grid;
  scratch.getContext("2d")?.putImageData(image, 0, 0);
  const [left, top] = toPixels([window[0], window[3]]);
  const [right, bottom] = toPixels([window[1], window[2]]);
  context.drawImage(scratch, left, top, right - left, bottom - top);
}

/** Unknown classes are striped. @param {CanvasRenderingContext2D} context @param {Panel} panel */
export function paintRegions(context, panel, picture = store.picture) {
  const { unknown } = picture;
  if (unknown.length) {
    drawCells(context, panel, picture, (id) => unknown.includes(id));
    context.globalCompositeOperation = "destination-out";
    context.fillStyle = context.createPattern((stripes ??= stripeTile()), "repeat") ?? "";
    context.fillRect(0, 0, ...store.look.size);
    context.globalCompositeOperation = "lighter";
  }
  drawCells(context, panel, picture, (id) => !unknown.includes(id));
  context.globalCompositeOperation = "source-over";
}
