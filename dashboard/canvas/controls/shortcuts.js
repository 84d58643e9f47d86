/** Keyboard shortcuts. `R` and `C` are Streamlit's. */

import { closeDialog } from "../core/host.js";
import { send } from "../core/queue.js";
import { set, setLook, store } from "../core/store.js";
import { fitView, zoomAboutCentre } from "../plot/view.js";

export const SHORTCUTS = [
  ["L, S, D, E, M", "Label, Select, Draw, Erase, Move"],
  ["1 to 9", "Select a class"],
  ["Ctrl+Z", "Undo; with Shift, redo"],
  ["+, −, F", "Zoom in, zoom out, fit the view"],
  ["Arrows, Enter", "In a panel: move the cursor, use the tool. With Shift, arrows drag."],
  ["↑, ↓", "In a cell of P: change it by 0.05"],
  ["Space", "On a slider or in a cell of P: play or pause its sweep"],
];

/** @type {Record<string, Tool>} */
const TOOL_KEYS = { l: "label", s: "select", d: "draw", e: "erase", m: "move" };
/** @type {Record<string, () => void>} */
const VIEW_KEYS = {
  f: fitView,
  "+": () => zoomAboutCentre(1.3),
  "=": () => zoomAboutCentre(1.3),
  "-": () => zoomAboutCentre(1 / 1.3),
};

/** @param {KeyboardEvent} event */
export function handleShortcut(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  // A download button gives up the focus, and its dialog then no longer hears Escape.
  if (event.key === "Escape" && target === document.body) closeDialog();
  const elsewhere =
    store.place === "experiments" ||
    target.closest("[role=dialog]:not(.vl-popover)") ||
    document.querySelector("[data-testid=stDialog]");
  if (!store.picture || elsewhere || event.altKey) return;
  const key = event.key.toLowerCase();
  const typing = target.matches(
    "textarea, select, input:not([type=range], [type=checkbox], [type=radio])",
  );
  if (event.ctrlKey || event.metaKey) {
    const ownUndo =
      typing && !target.matches("select, .vl-cell:not([data-held]), :placeholder-shown");
    if (ownUndo || (key !== "z" && key !== "y")) return;
    event.preventDefault();
    send({ op: key === "y" || event.shiftKey ? "redo" : "undo" });
  } else if (!typing) {
    const chosen = store.state.classes[Number(key) - 1];
    if (key in TOOL_KEYS) set({ tool: TOOL_KEYS[key] });
    else if (chosen) setLook({ focus: chosen.id });
    else VIEW_KEYS[key]?.();
  }
}
