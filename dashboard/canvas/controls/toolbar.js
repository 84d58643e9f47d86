/** The tool bar, and the options of the chosen tool. */

import { createChips } from "./chips.js";
import { createCompare } from "./compare.js";
import { button, checkbox, el, press, segmented } from "../core/dom.js";
import { createGallery } from "./gallery.js";
import { changeOverlays, createOverlays } from "./overlays.js";
import { send } from "../core/queue.js";
import { createSelectionBar } from "./selection.js";
import { slider } from "./slider.js";
import { emit, on, set, store } from "../core/store.js";
import { fitView } from "../plot/view.js";

/** @returns {HTMLElement} */
export function createToolbar() {
  const tools = segmented(
    "Tools",
    [
      ["label", "Label", "Click a point to label it, and again to clear it (L)", "label"],
      ["select", "Select", "Draw round points to inspect or label them together (S)", "select"],
      ["draw", "Draw", "Click for one point, or drag to spray many (D)", "draw"],
      ["erase", "Erase", "Click or drag to remove points (E)", "erase"],
      ["move", "Move", "Drag a point to move it, or the background to pan (M)", "move"],
    ],
    (tool) => set({ tool }),
  );
  Object.assign(tools.root.dataset, { part: "tools", control: "tools" });

  const panelTools = [createCompare(), createOverlays()];
  for (const node of [...tools.buttons.slice(2), ...panelTools])
    node.classList.add("vl-panels-only");

  const undo = button("Undo", "Undo the last edit (Ctrl+Z)", () => send({ op: "undo" }), {
    glyph: "undo",
    bare: true,
  });
  const redo = button("Redo", "Redo it (Ctrl+Shift+Z)", () => send({ op: "redo" }), {
    glyph: "redo",
    bare: true,
  });
  const fit = button(
    "Fit view",
    "Show all the points (F). Scroll or pinch to zoom, and drag to pan.",
    fitView,
    { glyph: "fit", bare: true },
  );
  const gallery = createGallery();
  gallery.dataset.part = "tools";

  undo.dataset.control = "undo";

  on("tool", () => tools.show(store.tool));
  on("state tool", () => {
    if (!store.state) return;
    const { canUndo, canRedo, projection } = store.state;
    // Only dimmed: a click just after an edit must count before the server has confirmed that edit.
    undo.classList.toggle("vl-idle", !canUndo);
    redo.classList.toggle("vl-idle", !canRedo);
    for (const index of [2, 4]) tools.buttons[index].disabled = Boolean(projection);
    if (projection && ["draw", "move"].includes(store.tool)) set({ tool: "label" });
  });
  return el(
    "div.toolbar",
    {},
    gallery,
    tools.root,
    createChips(),
    el("div.row.end", { "data-part": "tools" }, ...panelTools, fit, undo, redo),
  );
}

/** @returns {HTMLElement} */
export function createToolOptions() {
  const brush = (/** @type {object} */ changes) => set({ brush: { ...store.brush, ...changes } });
  const size = slider(
    "Size",
    "The brush's radius in pixels",
    { low: 2, high: 60, whole: true },
    (radius) => brush({ radius }),
  );
  const density = slider(
    "Density",
    "Points per 100 pixels of stroke",
    { low: 5, high: 500, log: true, whole: true },
    (value) => brush({ density: value }),
  );
  const truth = checkbox(
    "Record true class",
    "Remember the selected class as these points' hidden truth, so that errors can be shown",
    (checked) => brush({ truth: checked }),
  );
  size.show(store.brush.radius);
  density.show(store.brush.density);
  truth.input.checked = store.brush.truth;

  const suggesting = () => store.look.overlays.includes("suggestions");
  const suggest = button(
    "Suggest points",
    "Pin the points whose label would teach the most; click a pin to answer",
    () => changeOverlays(["suggestions"], !suggesting() && "suggestions"),
    { glyph: "spark" },
  );
  const count = el("input", {
    type: "number",
    min: 1,
    max: 1000,
    value: 1,
    "aria-label": "Labels to reveal per class",
    title: "How many labels Reveal adds to each known class",
  });
  const reveal = button("Reveal", "Label this many more random points of each known class", () =>
    send({
      op: "reveal",
      per_class: Math.max(1, Math.round(Number(count.value))),
      seed: Math.floor(Math.random() * 2 ** 31),
    }),
  );
  const clear = button("Clear labels", "Remove every label", () => send({ op: "clear_labels" }));
  const labelling = el(
    "div.row",
    {},
    suggest,
    el(
      "div.row.reveal",
      { "data-control": "reveal" },
      reveal,
      count,
      el("span.muted", {}, "per class"),
    ),
    clear,
  );

  on("look", () => press(suggest, suggesting()));
  // A pin asks for a point's one class.
  on("state", () => (suggest.hidden = store.state.multilabel));
  const inspect = button("Inspect", "See what sets these rows apart, in Discover", () =>
    emit("action", "discover"),
  );
  on("tool selection", () => {
    labelling.hidden = store.tool !== "label" || Boolean(store.selection);
    size.root.hidden = store.tool !== "draw" && store.tool !== "erase";
    density.root.hidden = truth.root.hidden = store.tool !== "draw";
  });
  return el(
    "div.options",
    { "data-part": "tools" },
    createSelectionBar(inspect),
    labelling,
    size.root,
    density.root,
    truth.root,
  );
}
