/** Shows a point that is itself a picture, such as a handwritten digit. */

import { el } from "./dom.js";

/** @param {{shape: [number, number], ink: Uint8Array}} image @returns {HTMLCanvasElement} */
export function imageOf({ shape: [height, width], ink }) {
  const canvas = el("canvas.image", {
    width,
    height,
    role: "img",
    "aria-label": "The point's image",
  });
  const pixels = new ImageData(width, height);
  ink.forEach((value, index) => (pixels.data[4 * index + 3] = value));
  canvas.getContext("2d").putImageData(pixels, 0, 0);
  return canvas;
}
