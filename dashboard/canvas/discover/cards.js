/** The cards beside the map: one for each candidate group or class. The open one is portrayed. */

import { classMenu, counted, nameForm } from "../controls/selection.js";
import { button, el } from "../core/dom.js";
import { send } from "../core/queue.js";
import { emit, store } from "../core/store.js";
import { styleOf, swatch } from "../plot/markers.js";
import { ask, inquiry, open, told } from "./inquiry.js";
import { className } from "./row.js";

/** @returns {HTMLElement} The subject's portrait. A click shows a row, or colours by a column. */
export function portrait() {
  // The server's template has escaped every piece of the user's text.
  const root = el("div", { innerHTML: told.subject?.html ?? "" });
  root.onclick = (event) => {
    const target = /** @type {Element} */ (event.target).closest("[data-row], [data-column]");
    const { row, column } = /** @type {HTMLElement | null} */ (target)?.dataset ?? {};
    if (row) ask({ row: Number(row) });
    if (column) ask({ colour: inquiry.colour === `:${column}` ? "class" : `:${column}` });
  };
  return root;
}

/**
 * @param {string} key @param {(Node | string)[]} heading
 * @param {() => (Node | string)[]} body Built only for the card that is open.
 */
function card(key, heading, body) {
  const opened = told.subject?.key === key;
  const toggle = () => open(opened && inquiry.tab === "classes" ? "" : key);
  const head = el(
    "button.entry-head",
    { type: "button", "aria-expanded": opened, title: "Show what these rows are", onclick: toggle },
    ...heading,
  );
  return el("li.entry", { "data-key": key }, head, opened && el("div.entry-body", {}, ...body()));
}

/** @param {Candidate} group @param {number} among @returns {HTMLElement} */
function answers({ row, rows, finder }, among) {
  /** @param {Edit} edit @param {string} [name] The class that the group went to. */
  function answer(edit, name) {
    send({ rows: [row], among, ...edit });
    emit("answered", name);
    open("");
  }
  return el(
    "div.row.answers",
    {},
    nameForm((name) => answer({ op: "name_rows", name, class_id: finder }, name)),
    classMenu("Part of", "Give the group to a class that you know", (item) =>
      answer({ op: "label_rows", class_id: item.id }, item.name),
    ),
    button("Skip", "Leave this group as it is, and ask about the next", () =>
      answer({ op: "skip_rows", rows: [...rows] }),
    ),
  );
}

/** @param {string} key @returns {(Node | string)[]} A few of the group's images, or a few words. */
export function gist(key) {
  const { text = "", images = [] } = told.afterthoughts?.gists[key] ?? {};
  return images[0] ? images.map((src) => el("img", { src, alt: "" })) : [text];
}

/** @returns {HTMLElement[]} */
export function groupCards() {
  const { groups = [], among = 0, likely = 0 } = told.findings ?? {};
  return groups.flatMap((group, index) => {
    const heading = [
      el("span.number", {}, String(index + 1)),
      el(
        "strong",
        {},
        group.key === told.subject?.key ? `Group ${index + 1}` : counted(group.rows.length, "row"),
      ),
      el("span.gist.name", { "data-gist": group.key }, ...gist(group.key)),
      el(
        "span.row.now",
        { title: "The class that most of these rows have at present" },
        "now",
        ...className(group.now, " no evidence"),
      ),
    ];
    const body = () => [el("p", {}, group.reason), answers(group, among), portrait()];
    const firstDoubtful = likely > 0 && !group.likely && groups[index - 1]?.likely;
    return [
      ...(firstDoubtful ? [el("li.divider", {}, "Less likely")] : []),
      card(group.key, heading, body),
    ];
  });
}

/** @returns {HTMLElement[]} */
export function classCards() {
  const sizes = told.findings?.sizes ?? {};
  const largest = Math.max(1, ...Object.values(sizes));
  const blank = sizes[-1] ? [{ id: -1, name: "No evidence", known: true, labels: 0 }] : [];
  return [...store.state.classes, ...blank].map((item) => {
    const [size, bar] = [sizes[item.id] ?? 0, el("span.size-bar")];
    bar.style.cssText = `--share: ${(100 * size) / largest}%; color: ${styleOf(item.id).colour}`;
    const heading = [
      swatch(item),
      el("strong.name", {}, item.name),
      el("span.muted", {}, item.known && item.id >= 0 ? counted(item.labels, "label") : ""),
      bar,
      el("span.size", {}, counted(size, "row")),
    ];
    return card(`class ${item.id}`, heading, () => [portrait()]);
  });
}
