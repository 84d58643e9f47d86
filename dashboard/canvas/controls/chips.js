/** The class chips: choose a class, and add, rename, withhold or remove one. */

import { all, button, el, press, refill, write } from "../core/dom.js";
import { swatch } from "../plot/markers.js";
import { menu, openBelow, popover } from "./popover.js";
import { send } from "../core/queue.js";
import { fillForm } from "./renaming.js";
import { classOf, on, setLook, store, watch } from "../core/store.js";

/** Past this many classes, they are found by name, and only the selected chip is a tab stop. */
const SEARCH_PAST = 20;

/** @param {string} text @returns {SceneClass[]} The classes whose names hold it, shortest first. */
function matching(text) {
  return store.state.classes
    .filter(({ name }) => name.toLowerCase().includes(text.trim().toLowerCase()))
    .sort((a, b) => a.name.length - b.name.length);
}

/** @returns {HTMLElement} */
export function createChips() {
  const list = el("div.chip-list");
  const form = popover("Edit class");
  const evidence = el("p.muted");
  const search = el("input.search", {
    hidden: true,
    placeholder: "Find a class",
    "aria-label": "Find a class",
    title: "Type part of a name. Enter selects the best match.",
    oninput: () => filter(search.value),
    onkeydown(/** @type {KeyboardEvent} */ { key }) {
      const [best] = matching(search.value);
      if (key === "Enter" && best) setLook({ focus: best.id });
      if (key === "Enter" || key === "Escape") filter("");
    },
  });
  let adding = false;

  /** @param {string} text Show only the chips whose names hold this. */
  function filter(text) {
    const ids = matching((search.value = text)).map(({ id }) => String(id));
    for (const node of all(list, ".vl-chip"))
      node.hidden = !ids.includes(all(node, "[data-id]")[0].dataset.id ?? "");
    reveal();
  }

  function reveal() {
    const [chosen] = all(list, ".vl-chip:not([hidden]) [aria-pressed=true]");
    if (!chosen) return;
    const [inner, outer] = [chosen.getBoundingClientRect(), list.getBoundingClientRect()];
    if (inner.top < outer.top || inner.bottom > outer.bottom)
      list.scrollTop += inner.top - outer.top - 2;
  }

  /** @param {boolean} known */
  function add(known) {
    adding = known;
    send({ op: "add_class", known });
    adder.content.hidePopover();
  }
  const adder = menu(
    "Add class",
    "Add a known or an unknown class",
    { glyph: "plus", bare: true, kind: "outlined" },
    button("Known class", "A class that you will label", () => add(true), { kind: "outlined" }),
    button("Unknown class", "A class for MAVR to find without labels", () => add(false), {
      kind: "outlined",
    }),
    evidence,
  );
  adder.content.addEventListener("toggle", () =>
    setLook({ counting: adder.content.matches(":popover-open") }),
  );
  on("count", (text) => (evidence.textContent = text ?? ""));

  /** @param {SceneClass} item */
  function chip(item) {
    const help = item.known
      ? "Label and draw with this class"
      : "An unknown class: MAVR looks for it without labels";
    const choose = button(item.name, help, () => setLook({ focus: item.id }));
    choose.dataset.id = String(item.id);
    choose.prepend(swatch(item));
    choose.append(el("span.count"));
    const edit = button(
      `Edit ${item.name}`,
      "Rename or remove this class, or mark it known or unknown",
      () => {
        const input = fillForm(form, item);
        openBelow(form, choose);
        input.select();
      },
      { glyph: "more", bare: true },
    );
    [choose.dataset.key, edit.dataset.key] = [`choose ${item.id}`, `edit ${item.id}`];
    return el(item.known ? "div.chip" : "div.chip.unknown", {}, choose, edit);
  }

  watch(
    (state) => state.classes.map(({ id, name, known }) => ({ id, name, known })),
    (classes) => {
      const before = all(list, "[data-id]").map((node) => Number(node.dataset.id));
      const added = classes.find(({ id }) => !before.includes(id));
      refill(list, ...classes.map(chip));
      search.hidden = classes.length <= SEARCH_PAST;
      filter("");
      if (adding && added) setLook({ focus: added.id });
      else if (!classOf(store.look.focus)) setLook({ focus: classes[0].id });
      adding = false;
    },
  );
  // A label given in an unknown class is withheld, which is a poor first click on a new scene.
  let epoch = -1;
  on("picture", () => {
    if (epoch !== store.picture.view.epoch && !classOf(store.look.focus)?.known) {
      setLook({ focus: store.state.classes[0].id });
    }
    epoch = store.picture.view.epoch;
  });
  on("state look", () => {
    for (const node of all(list, "[data-id]")) {
      const id = Number(node.dataset.id);
      press(node, id === store.look.focus);
      node.tabIndex = id === store.look.focus || search.hidden ? 0 : -1;
      write(all(node, ".vl-count")[0], String(classOf(id)?.labels || ""));
    }
  });
  watch(() => store.look.focus, reveal, "look");
  return el(
    "div.chips",
    { role: "group", "aria-label": "Classes", "data-part": "classes" },
    search,
    list,
    adder.root,
    form,
  );
}
