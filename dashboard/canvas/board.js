/** The four panels, painted together once a frame. */

import { el } from "./dom.js";
import { createPanel } from "./panel.js";
import { emit, on, set, setLook, store } from "./store.js";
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
  /** @type {any[]} What all panels were last painted from. */
  let shared = [];
  let scheduled = false;

  function paint() {
    scheduled = false;
    const { picture } = store;
    if (!picture) return;
    const { points, labels, edges, conflicts, unknown } = picture;
    const sight = JSON.stringify([
      frame(),
      store.look.size,
      store.dark,
      store.enlarged,
      unknown,
      conflicts,
    ]);
    const now = [points, labels, edges, sight, devicePixelRatio];
    const changed = now.some((part, index) => part !== shared[index]);
    shared = now;
    for (const panel of panels) panel.paint(changed);
    placeSuggestions();
    emit("painted");
  }

  on("picture look edit cursor dark enlarged brush tool suggestions", () => {
    if (!scheduled) requestAnimationFrame(paint);
    scheduled = true;
  });
  on("enlarged", () => root.classList.toggle("vl-single", store.enlarged !== null));
  // Only MAVR takes several labels for a point.
  let multilabel = false;
  on("state", () => {
    if (store.state.multilabel === multilabel) return;
    ({ multilabel } = store.state);
    const index = store.state.settings.panels.indexOf("MAVR");
    set({ enlarged: multilabel && index >= 0 ? index : null });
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
