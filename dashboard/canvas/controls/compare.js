/** Comparing settings: the tool bar's Compare, and each panel's pin with what sets it apart. */

import { button, el, press } from "../core/dom.js";
import { send } from "../core/queue.js";
import { set, store, watch } from "../core/store.js";

/** @returns {HTMLElement} */
export function createCompare() {
  const help = "Pin a copy of the first panel beside it. Then change P or a setting, and see both.";
  function compare() {
    send({ op: "compare", panel: store.enlarged });
    set({ enlarged: null });
  }
  const root = button("Compare", help, compare, { glyph: "compare" });
  root.dataset.control = "compare";
  return root;
}

/** @param {number} panel @returns {{pin: HTMLElement, difference: HTMLElement}} */
export function createPin(panel) {
  const pin = button(
    `Pin panel ${panel + 1}`,
    "Keep this panel's settings and P while the others follow the controls, or let it follow again",
    () => send({ op: "pin", panel, on: !store.state.panels[panel].pinned }),
    { glyph: "pin", bare: true, kind: "keep" },
  );
  const difference = el("span.difference");
  watch(
    (state) => state.panels[panel],
    ({ pinned, difference: text }) => {
      press(pin, pinned);
      difference.textContent = text || (pinned ? "pinned" : "");
      difference.title = pinned
        ? `Pinned: ${text || "the same as the controls, until you change one"}`
        : `Follows the controls: ${text}`;
    },
  );
  return { pin, difference };
}
