/** Builds P from a sentence: this class resembles, or differs from, that one. */

import { button, el, fillSelect } from "./dom.js";
import { menu } from "./popover.js";
import { send } from "./queue.js";
import { watch } from "./store.js";

/** @returns {HTMLElement} */
export function createRelate() {
  const [first, relation, second] = ["This class", "Relation", "That class"].map((name) =>
    el("select", { "aria-label": name, title: name }),
  );
  fillSelect(relation, [
    ["resembles", "resembles"],
    ["differs", "differs from"],
    ["unrelated", "is unrelated to"],
  ]);
  const apply = button(
    "Apply",
    "Rebuild P from this and the signs it has now",
    () => {
      send({
        op: "relate",
        first: Number(first.value),
        second: Number(second.value),
        relation: relation.value,
      });
      content.hidePopover();
    },
    { kind: "primary" },
  );
  const { root, content } = menu(
    "In words",
    "Say how two classes relate, and get a valid P",
    {},
    el("div.row.wrap", {}, first, relation, second, apply),
  );
  watch(
    (state) => state.classes.map(({ id, name }) => [id, name]),
    (options) => {
      fillSelect(first, options);
      fillSelect(second, options);
      [first.selectedIndex, second.selectedIndex] = [options.length - 1, 0];
    },
  );
  return root;
}
