/** The four panels, painted at most once a frame. */

import { el } from "../core/dom.js";
import { createPanel } from "./panel.js";
import { emit, on, setLook, store } from "../core/store.js";
import { createSuggestions } from "./suggestions.js";
import { frame } from "./view.js";

/** @returns {HTMLElement} */
export function createBoard() {
  const panels = [0, 1, 2, 3].map(createPanel);
  const root = el("div.board", {}, ...panels.map((panel) => panel.root));
  const placeSuggestions = createSuggestions(
    panels.map((panel) => panel.plot),
    root,
  );
  let scheduled = false;

  function paint() {
    scheduled = false;
    root.inert = Boolean(store.picture?.map);
    if (!store.picture || root.inert) return;
    const sight = JSON.stringify([frame(), store.look.size, store.dark, devicePixelRatio]);
    for (const panel of panels) panel.paint(sight);
    placeSuggestions();
    emit("painted");
  }

  on("picture look edit cursor dark enlarged brush tool suggestions selection lasso", () => {
    if (!scheduled) requestAnimationFrame(paint);
    scheduled = true;
  });
  on("enlarged", () => root.classList.toggle("vl-single", store.enlarged !== null));
  // A restored look may hold another panel than the one that is enlarged.
  on("enlarged look", () => {
    if (store.look.enlarged !== store.enlarged) setLook({ enlarged: store.enlarged });
  });
  on("tool", () => (root.dataset.tool = store.tool));

  const observer = new ResizeObserver(() => {
    const { clientWidth, clientHeight } = panels[store.enlarged ?? 0].plot;
    const resized = String([clientWidth, clientHeight]) !== String(store.look.size);
    if (resized && Math.min(clientWidth, clientHeight) >= 20)
      setLook({ size: [clientWidth, clientHeight] });
  });
  for (const { plot } of panels) observer.observe(plot);
  return root;
}
