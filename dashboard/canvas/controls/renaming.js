/** The form that renames a class, withholds its labels or removes it. */

import { button, checkbox, el } from "../core/dom.js";
import { send } from "../core/queue.js";
import { store } from "../core/store.js";

/** @param {HTMLElement} form @param {SceneClass} item */
export function fillForm(form, { id, name, known }) {
  /** @param {Edit} edit */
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
