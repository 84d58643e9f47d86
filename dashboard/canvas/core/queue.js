/**
 * The visitor's edits, numbered. Each is kept until the browser's copy of the scene includes it,
 * so neither a dropped connection nor a restarted server loses one.
 */

import { emit, on } from "./store.js";

/** @type {{number: number, gesture: string | null, desk?: string, edit: Edit}[]} */
let entries = [];
let numbered = 0;
let everSent = 0;
let acknowledged = 0;
let forgotten = 0;
let gestures = 0;
/** @type {string | undefined} An edit belongs to the desk that was on screen when it was made. */
let desk;
on("desk", ({ name }) => (desk = name));

/** @type {Record<string, (waiting: Edit, next: Edit) => Edit>} How the steps of a drag join. */
const MERGES = {
  draw: (waiting, next) => ({ ...waiting, points: [...waiting.points, ...next.points] }),
  erase: (waiting, next) => ({ ...waiting, path: [...waiting.path, ...next.path] }),
  move: (waiting, next) => ({ ...waiting, to: next.to }),
  settings: (waiting, next) => ({ ...waiting, values: { ...waiting.values, ...next.values } }),
  entries: (waiting, next) => ({ ...waiting, entries: [...waiting.entries, ...next.entries] }),
  generate: (_, next) => next,
};

/** Start a gesture: its edits undo as one. @returns {string} */
export function newGesture() {
  return `${performance.timeOrigin}:${++gestures}`;
}

/** @param {Edit} edit @param {string | null} [gesture] */
export function send(edit, gesture = null) {
  const last = entries.at(-1);
  const waiting = gesture && last?.gesture === gesture && last.number > everSent;
  if (waiting && last.edit.op === edit.op && edit.op in MERGES) {
    last.edit = MERGES[edit.op](last.edit, edit);
  } else {
    entries.push({ number: ++numbered, gesture, desk, edit });
  }
  emit("edit", edit);
}

/** @param {number} [number] @returns {typeof entries} The edits that follow that one. */
export function editsAfter(number = 0) {
  return entries.filter((entry) => entry.number > number);
}

/** @param {boolean} again Include those sent on an earlier connection. */
export function takeEdits(again) {
  const taken = editsAfter(again ? 0 : everSent);
  everSent = numbered;
  return taken;
}

/** @returns {boolean} */
export function hasUnsent() {
  return numbered > everSent;
}

/** @returns {boolean} Whether the server's state reflects every edit. */
export function caughtUp() {
  return acknowledged >= numbered;
}

/** @param {number} number */
export function acknowledge(number) {
  acknowledged = number;
}

/** @param {number} number The last edit that no longer needs keeping. */
export function forgetUpTo(number) {
  entries = editsAfter((forgotten = number));
}

/** Give up the edits so far, because the scene that they were made on is gone. */
export function forgetAll() {
  forgetUpTo((acknowledged = everSent = numbered));
}

/** @returns {number} The last edit that is no longer kept. */
export function lastForgotten() {
  return forgotten;
}
