/** What a click and a drag do with each tool. Positions here are a panel's pixels. */

import { newGesture, send } from "../core/queue.js";
import { emit, store } from "../core/store.js";
import { LASSO } from "./lasso.js";
import { frame, moveView, nearest, pointAt, toScene } from "./view.js";

/**
 * @typedef {(from: Position, to: Position) => void} Drag Called for each step of a drag.
 * @typedef {object} Gestures
 * @property {(at: Position, reach: number) => void} click
 * @property {(start: Position, reach: number) => Drag} drag
 */

const truth = () => (store.brush.truth ? store.look.focus : null);

/** @param {Position[]} path @param {string} [gesture] */
function erase(path, gesture) {
  send(
    { op: "erase", path: path.map(toScene), radius: store.brush.radius * frame().scale },
    gesture,
  );
}

/** @returns {Drag} Scatters points along a stroke, thickest at its middle. */
function spray() {
  const gesture = newGesture();
  let owed = 1;
  return (from, to) => {
    owed += (Math.hypot(to[0] - from[0], to[1] - from[1]) * store.brush.density) / 100;
    const points = [];
    for (; owed >= 1; owed--) {
      const [along, angle] = [Math.random(), 2 * Math.PI * Math.random()];
      const offset = store.brush.radius * Math.random() ** 0.7;
      points.push(
        toScene([
          from[0] + along * (to[0] - from[0]) + offset * Math.cos(angle),
          from[1] + along * (to[1] - from[1]) + offset * Math.sin(angle),
        ]),
      );
    }
    if (points.length) send({ op: "draw", points, truth: truth() }, gesture);
  };
}

/** @type {Record<Tool, Gestures>} */
export const TOOLS = {
  label: {
    click(at, reach) {
      send({
        op: "label",
        at: toScene(at),
        reach: reach * frame().scale,
        class_id: store.look.focus,
      });
    },
    drag: () => moveView,
  },
  select: LASSO,
  draw: {
    click: (at) => send({ op: "draw", points: [toScene(at)], truth: truth() }),
    drag: spray,
  },
  erase: {
    click: (at) => erase([at]),
    drag() {
      const gesture = newGesture();
      return (from, to) => erase([from, to], gesture);
    },
  },
  move: {
    click: () =>
      emit("refusal", { text: "Drag a point to move it, or drag the background to pan." }),
    drag(start, reach) {
      const row = nearest(store.picture.points, toScene(start), reach);
      if (row < 0 || store.state.projection) return moveView;
      const gesture = newGesture();
      let at = pointAt(row);
      return (_, to) => send({ op: "move", at, prefer: row, to: (at = toScene(to)) }, gesture);
    },
  },
};
