/** The one row that is being looked at: its image, text and values, and a way to label it. */

import { labelMenu } from "../controls/selection.js";
import { button, el } from "../core/dom.js";
import { classOf, on, store } from "../core/store.js";
import { swatch } from "../plot/markers.js";
import { pointAt, toPixels } from "../plot/view.js";
import { ask, inquiry, told } from "./inquiry.js";

/** @param {number} id @param {string} [otherwise] @returns {(Node | string)[]} */
export function className(id, otherwise = "") {
  const item = classOf(id);
  return item ? [swatch(item), el("span.name", {}, item.name)] : [otherwise];
}

/** @returns {HTMLElement} */
export function createRowCard() {
  const [title, body] = [el("h2.name"), el("div.row-body", { tabIndex: 0 })];
  const { root: label, edit } = labelMenu(() => (told.row ? [told.row.row] : []));
  const unlabel = button("Unlabel", "Take this row's label away", () => edit({ op: "label_rows" }));
  const close = button("Close the row", "Close", () => ask({ row: null }), {
    glyph: "close",
    bare: true,
  });
  const root = el(
    "aside.row-card",
    { hidden: true, "data-testid": "row", "aria-label": "Row" },
    el("div.row.spread", {}, title, close),
    body,
    el("div.row", {}, label, unlabel),
  );
  on("row inquiry", () => (root.hidden = !told.row || inquiry.row === null));
  on("row", () => {
    const { row } = told;
    if (!row) return;
    /** @type {[string, (Node | string)[]][]} */
    const facts = row.values.map(([name, value]) => [
      name,
      [el("span.name", { title: value }, value)],
    ]);
    if (row.label >= 0) facts.unshift(["Label", className(row.label)]);
    if (row.class !== undefined) facts.unshift(["Class", className(row.class, "no evidence")]);
    // The card keeps to the side of the map where its row is not.
    root.dataset.side = toPixels(pointAt(row.row))[0] > store.look.size[0] - 260 ? "left" : "right";
    title.textContent = title.title = row.title;
    unlabel.hidden = row.label < 0;
    body.replaceChildren(
      row.image ? el("img", { src: row.image, alt: "The row's image" }) : "",
      ...row.texts.map((text) => el("p", {}, text)),
      el(
        "dl",
        {},
        ...facts.flatMap(([name, value]) => [
          el("dt.name", { title: name }, name),
          el("dd.row", {}, ...value),
        ]),
      ),
    );
  });
  return root;
}
