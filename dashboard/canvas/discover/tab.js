/** The Discover tab: a map, the rows under it, and beside them the groups that have no label. */

import { el } from "../core/dom.js";
import { on, set, store } from "../core/store.js";
import { select } from "../plot/lasso.js";
import { ask, told } from "./inquiry.js";
import { createMap } from "./map.js";
import { createSide } from "./side.js";
import { createTable } from "./table.js";

/** @returns {HTMLElement} */
export function createDiscover() {
  const root = el(
    "div.discover.awaited",
    { "data-testid": "discover", hidden: true },
    createMap(),
    createSide(),
    createTable(),
  );
  on("look", () => (root.hidden = !store.look.discover));
  // Cards and rows of other points than the map's are hidden until their own come.
  on("picture findings", () =>
    root.classList.toggle("vl-awaited", told.findings?.among !== store.picture.among),
  );
  let place = "";
  on("place", () => {
    if (place !== store.place) set({ discovering: store.place === "discover" });
    place = store.place;
  });
  addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || document.querySelector(":popover-open, [data-testid=stDialog]"))
      return;
    select([]);
    ask({ row: null });
  });
  return root;
}
