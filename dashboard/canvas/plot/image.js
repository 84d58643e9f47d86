/** Shows a point that is itself a picture, such as a handwritten digit. */

import { el, pen } from "../core/dom.js";

/** @param {PointImage} image @returns {HTMLCanvasElement} */
export function imageOf({ shape: [height, width], ink }) {
  const canvas = el("canvas.image", {
    width,
    height,
    role: "img",
    "aria-label": "The point's image",
  });
  const pixels = new ImageData(width, height);
  ink.forEach((value, index) => (pixels.data[4 * index + 3] = value));
  pen(canvas).putImageData(pixels, 0, 0);
  return canvas;
}
