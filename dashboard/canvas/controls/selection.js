/** What can be done with some rows: name them, give them to a class, or erase them. */

import { button, el } from "../core/dom.js";
import { send } from "../core/queue.js";
import { on, store } from "../core/store.js";
import { select } from "../plot/lasso.js";
import { swatch } from "../plot/markers.js";
import { menu } from "./popover.js";

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {(name: string) => void} name @returns {HTMLFormElement} */
export function nameForm(name) {
  const input = el("input", {
    placeholder: "New class",
    "aria-label": "Name of the new class",
    title: "What to call the class that these rows belong to",
    maxLength: store.catalogue.maxNameLength,
    pattern: ".*\\S.*",
    required: true,
  });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    name(input.value.trim());
  };
  const submit = el("button.button.primary", { title: "Make a class of this name" }, "Name it");
  return el("form.row.naming", { onsubmit }, input, submit);
}

/** @param {string} help @param {(item: SceneClass) => void} choose @returns One for each known class. */
export function classButtons(help, choose) {
  return store.state.classes
    .filter((item) => item.known)
    .map((item) => {
      const choice = button(item.name, help, () => choose(item), { kind: "outlined" });
      choice.prepend(swatch(item));
      return choice;
    });
}

/**
 * A button that opens the known classes to choose from.
 * @param {string} name @param {string} help @param {(item: SceneClass) => void} choose
 * @param {(name: string) => void} [create] Offers a new class as well.
 */
export function classMenu(name, help, choose, create) {
  const { root, opener, content } = menu(name, help, { glyph: "down", kind: "chooser" });
  opener.classList.add("vl-outlined");
  content.addEventListener("beforetoggle", (event) => {
    if (/** @type {ToggleEvent} */ (event).newState !== "open") return;
    const choices = classButtons(help, (item) => (content.hidePopover(), choose(item)));
    content.replaceChildren(
      el("div.row.wrap", {}, ...choices),
      create ? nameForm((text) => (content.hidePopover(), create(text))) : "",
    );
  });
  return root;
}

/**
 * Label or name the rows that `chosen` gives at that moment, in one edit.
 * @param {() => Iterable<number>} chosen @param {() => void} [done]
 */
export function labelMenu(chosen, done) {
  const edit = (/** @type {Edit} */ fields) => {
    send({ ...fields, rows: [...chosen()], among: store.picture.among });
    done?.();
  };
  const root = classMenu(
    "Label as",
    "Give this label",
    (item) => edit({ op: "label_rows", class_id: item.id }),
    (name) => edit({ op: "name_rows", name }),
  );
  return { root, edit };
}

/** @param {...Node} extras More buttons. @returns {HTMLElement} Hidden while nothing is selected. */
export function createSelectionBar(...extras) {
  const count = el("strong");
  const { root: label, edit } = labelMenu(
    () => store.selection ?? [],
    () => select([]),
  );
  const root = el(
    "div.row.wrap.selection",
    { role: "group", "aria-label": "Selection", hidden: true },
    count,
    label,
    button("Unlabel", "Take these rows' labels away", () => edit({ op: "label_rows" })),
    button("Remove", "Erase these rows from the scene", () => edit({ op: "erase_rows" })),
    ...extras,
    button("Deselect", "Select nothing (Escape)", () => select([]), { glyph: "close", bare: true }),
  );
  on("selection", () => {
    root.hidden = !store.selection;
    count.textContent = `${store.selection?.length.toLocaleString("en")} selected`;
  });
  return root;
}
