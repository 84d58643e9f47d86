/** The class chips: choose a class, and add, rename, withhold or remove one. */

import { button, checkbox, el, press } from "./dom.js";
import { swatch } from "./markers.js";
import { menu, openBelow, popover } from "./popover.js";
import { send } from "./queue.js";
import { classOf, on, setLook, store, watch } from "./store.js";

/** @typedef {import("./store.js").SceneClass} SceneClass */

/** @param {HTMLElement} form @param {SceneClass} item */
function fillForm(form, { id, name, known }) {
  /** @param {import("./store.js").Edit} edit */
  function finish(edit) {
    form.hidePopover();
    send({ ...edit, class_id: id });
  }
  const input = el("input", {
    value: name,
    "aria-label": "Class name",
    title: "The name shown in the page and in exports",
    maxLength: store.catalogue.maxNameLength,
    required: true,
  });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    finish({ op: "set_class", name: input.value });
  };
  const unknown = checkbox(
    "Unknown: withhold its labels",
    "The methods must then find this class alone. Its labels are kept.",
    (checked) =>
      finish({
        op: "set_class",
        known: !checked,
        name: input.value.trim() && input.value !== name ? input.value : null,
      }),
  );
  unknown.input.checked = !known;
  form.replaceChildren(
    el(
      "form.row",
      { onsubmit },
      input,
      el("button.button.primary", { title: "Use this name" }, "Rename"),
    ),
    unknown.root,
    button(
      "Remove class",
      "Remove this class and its labels. The points stay.",
      () => finish({ op: "remove_class" }),
      { kind: "danger" },
    ),
  );
  return input;
}

/** @returns {HTMLElement} */
export function createChips() {
  const list = el("div.chip-list");
  const form = popover("Edit class");
  const evidence = el("p.muted");
  let adding = false;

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
    return el(item.known ? "div.chip" : "div.chip.unknown", {}, choose, edit);
  }

  watch(
    (state) => state.classes.map(({ id, name, known }) => ({ id, name, known })),
    (classes) => {
      const before = [...list.querySelectorAll("[data-id]")].map((node) => Number(node.dataset.id));
      const added = classes.find(({ id }) => !before.includes(id));
      list.replaceChildren(...classes.map(chip));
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
    for (const node of list.querySelectorAll("[data-id]")) {
      const id = Number(node.dataset.id);
      press(node, id === store.look.focus);
      node.lastElementChild.textContent = classOf(id)?.labels || "";
    }
  });
  return el(
    "div.chips",
    { role: "group", "aria-label": "Classes", "data-part": "classes" },
    list,
    adder.root,
    form,
  );
}
