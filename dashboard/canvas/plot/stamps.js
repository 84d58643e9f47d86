/** Draws a cloud by copying small images into a pixel buffer, far faster than a path per point. */

import { pen } from "../core/dom.js";
import { frame } from "./view.js";

/** @typedef {{offsets: Int32Array, pixels: Uint32Array, reach: number}} Stamp */

/** @type {Map<string, Stamp>} */
const stamps = new Map();
const MAX_STAMPS = 200;

/**
 * @param {string} key Names everything that decides how the stamp looks.
 * @param {number} radius In CSS pixels.
 * @param {HTMLCanvasElement} target
 * @param {(context: CanvasRenderingContext2D, centre: [number, number]) => void} draw
 * @returns {Stamp}
 */
export function stamp(key, radius, target, draw) {
  const ratio = devicePixelRatio;
  key = `${key} ${radius} ${ratio} ${target.width}`;
  if (!stamps.has(key)) {
    if (stamps.size > MAX_STAMPS) stamps.clear();
    const reach = Math.ceil((radius * 1.4 + 1) * ratio);
    const side = 2 * reach + 1;
    const context = pen(new OffscreenCanvas(side, side));
    context.scale(ratio, ratio);
    draw(context, [side / 2 / ratio, side / 2 / ratio]);
    const image = new Uint32Array(context.getImageData(0, 0, side, side).data.buffer);
    const inked = [...image.keys()].filter((index) => image[index] >>> 24 > 24);
    stamps.set(key, {
      offsets: Int32Array.from(
        inked,
        (index) => (Math.floor(index / side) - reach) * target.width + (index % side) - reach,
      ),
      pixels: Uint32Array.from(inked, (index) => image[index]),
      reach,
    });
  }
  return /** @type {Stamp} */ (stamps.get(key));
}

/**
 * Stamp each point for which `choose` gives a stamp. Where two overlap, the more opaque shows.
 * @param {ImageData} image @param {Float64Array} points
 * @param {(row: number) => Stamp | null} choose
 */
export function stampPoints(image, points, choose) {
  const { x, y, scale } = frame();
  const { width, height } = image;
  const buffer = new Uint32Array(image.data.buffer);
  const zoom = devicePixelRatio / scale;
  for (let row = 0; 2 * row < points.length; row++) {
    const chosen = choose(row);
    if (!chosen) continue;
    const { offsets, pixels, reach } = chosen;
    const left = Math.floor((points[2 * row] - x) * zoom);
    const top = Math.floor((y - points[2 * row + 1]) * zoom);
    if (left < reach || left >= width - reach || top < 0 || top >= height) continue;
    const centre = top * width + left;
    for (let index = 0; index < offsets.length; index++) {
      const at = centre + offsets[index];
      if (pixels[index] >>> 24 >= buffer[at] >>> 24) buffer[at] = pixels[index];
    }
  }
}
