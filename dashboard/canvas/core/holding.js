/** Whether a button, a finger or a repeating key is down, so that more edits are about to come. */

import { emit } from "./store.js";

let held = false;

export function isHeld() {
  return held;
}

/** @param {boolean} now */
function note(now) {
  const released = held && !now;
  held = now;
  if (released) emit("released");
}

for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"]) {
  addEventListener(type, (event) => note(/** @type {PointerEvent} */ (event).buttons > 0), true);
}
addEventListener("keydown", (event) => event.repeat && note(true), true);
addEventListener("keyup", () => note(false), true);
