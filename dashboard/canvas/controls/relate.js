/** Sets an entry of P from a sentence: this class resembles, or differs from, that one. */

import { button, el, fillSelect } from "../core/dom.js";
import { menu } from "./popover.js";
import { send } from "../core/queue.js";
import { watch } from "../core/store.js";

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
    "Set the entry of these two classes. The rest of P stays.",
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
