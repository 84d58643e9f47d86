/** Each desk keeps its own view, overlays and tool: over a lesson, a reload and a restart. */

import { recall, remember, resuming } from "./session.js";
import { on, set, setLook, store } from "./store.js";

const OWN = "";

/** @type {Record<string, Pick<Store, "look" | "tool" | "enlarged">>} By desk. */
let looks = (resuming && recall("looks")) || {};
/** @type {{name: string, epoch: number} | undefined} */
let shown;
/** @type {(typeof looks)[string] | undefined} */
let returning;

/** Put away the look of the desk on screen. A view of points that were replaced is dropped. */
function putAway() {
  if (!shown) return;
  const { look, tool, enlarged } = store;
  const view = look.view?.epoch === shown.epoch ? look.view : null;
  looks = { [OWN]: looks[OWN], [shown.name]: { look: { ...look, view }, tool, enlarged } };
}

// A new lab counts its epochs anew, so each connection is an arrival at the desk.
on("catalogue", () => {
  putAway();
  shown = undefined;
});
on("desk", (desk) => {
  if (desk.name !== shown?.name) {
    const fresh = shown && desk.name !== OWN;
    putAway();
    returning = fresh ? undefined : looks[desk.name];
  }
  shown = desk;
});
// This follows a lesson's own `present`, which a student's later choices outrank.
on("arrived", ({ epoch }) => {
  if (!returning) return;
  const { look, ...rest } = returning;
  returning = undefined;
  set(rest);
  setLook({ ...look, size: store.look.size, view: look.view && { ...look.view, epoch } });
});
addEventListener("pagehide", () => {
  putAway();
  remember("looks", looks);
});
