/** The one view that all panels share: from the scene's units to a panel's pixels, and back. */

import { setLook, store } from "../core/store.js";

const MAX_ZOOM = 1e4;

/** @returns {View} The visitor's own view, or else the server's fitted one. */
function current() {
  const { view } = store.look;
  return view?.epoch === store.picture.view.epoch ? view : store.picture.view;
}

/** @returns {{x: number, y: number, scale: number}} The top left corner, and units per pixel. */
export function frame() {
  const { centre, span } = current();
  const [width, height] = store.look.size;
  const scale = Math.max(span[0] / width, span[1] / height);
  return { x: centre[0] - (scale * width) / 2, y: centre[1] + (scale * height) / 2, scale };
}

/** @param {ArrayLike<number>} position @returns {Position} */
export function toPixels(position, { x, y, scale } = frame()) {
  return [(position[0] - x) / scale, (y - position[1]) / scale];
}

/** Rounded to a tenth of a pixel, which keeps links short. @param {Position} pixels @returns {Position} */
export function toScene([left, top]) {
  const { x, y, scale } = frame();
  const digits = Math.min(100, Math.max(0, Math.ceil(1 - Math.log10(scale))));
  return [Number((x + left * scale).toFixed(digits)), Number((y - top * scale).toFixed(digits))];
}

/**
 * Move what lies under one pixel to another, and magnify about it.
 * @param {Position} from @param {Position} to @param {number} [factor]
 */
export function moveView(from, to, factor = 1) {
  const { x, y, scale } = frame();
  const { span, epoch } = current();
  const zoom = (store.picture.extent / Math.max(...span)) * factor;
  if (factor > 1 ? zoom > MAX_ZOOM : zoom < 1 / MAX_ZOOM) factor = 1;
  const [width, height] = store.look.size;
  /** @type {Position} */
  const centre = [
    x + from[0] * scale + ((width / 2 - to[0]) * scale) / factor,
    y - from[1] * scale - ((height / 2 - to[1]) * scale) / factor,
  ];
  setLook({ view: { centre, span: [span[0] / factor, span[1] / factor], epoch } });
}

/** @param {number} factor */
export function zoomAboutCentre(factor) {
  /** @type {Position} */
  const centre = [store.look.size[0] / 2, store.look.size[1] / 2];
  moveView(centre, centre, factor);
}

export function fitView() {
  setLook({ view: { ...store.picture.fitted } });
}

/**
 * @param {ArrayLike<number>} points Pairs of coordinates.
 * @param {Position} at @param {number} reach In pixels.
 * @returns {number} The index of the nearest pair within reach, or −1.
 */
export function nearest(points, at, reach) {
  let [found, least] = [-1, (reach * frame().scale) ** 2];
  for (let index = 0; index < points.length; index += 2) {
    const distance = (points[index] - at[0]) ** 2 + (points[index + 1] - at[1]) ** 2;
    if (distance < least) [found, least] = [index / 2, distance];
  }
  return found;
}

/** @param {number} row @returns {Position} */
export function pointAt(row, { points } = store.picture) {
  return [points[2 * row], points[2 * row + 1]];
}
