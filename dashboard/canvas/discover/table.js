/** The table of rows. It holds only those in sight, and asks for more as it scrolls. */

import { counted } from "../controls/selection.js";
import { all, el, segmented } from "../core/dom.js";
import { classOf, on, set, store } from "../core/store.js";
import { pointAt } from "../plot/view.js";
import { ask, inquiry, told } from "./inquiry.js";
import { className } from "./row.js";

/** In pixels; `discover.css` gives rows this height. */
const ROW = 26;
/** Pages start at multiples of this, and are four times as long. */
const STRIDE = 20;
const WIDTHS = { id: 56, class: 96, share: 80, number: 72, category: 80, words: 400, name: 120 };
const FIGURES = ["number", "share"];
const EMPTY = {
  subject: "No row matches.",
  all: "No row matches.",
  next: "There is no row to suggest.",
  suspects: "No label is contradicted by the others.",
};

/** @param {TableColumn} column @param {number} index @returns {HTMLElement} */
function cell({ key, kind, cells }, index) {
  const [value, src] = [cells[index], kind === "id" && told.table?.images[index]];
  if (kind === "class")
    return el(
      "td",
      {},
      el("span.row", {}, ...className(value, key === "class" ? "no evidence" : "")),
    );
  if (kind === "share") return el("td.figure", {}, value.toFixed(2));
  return el(
    kind === "number" ? "td.figure" : "td",
    { title: value },
    src && el("img", { src, alt: "" }),
    value,
  );
}

/** @param {TableColumn} column @returns {HTMLElement} A click sorts (numbers from the highest), reverses, then unsorts. */
function heading({ key, title, kind }) {
  const figures = FIGURES.includes(kind);
  function onclick() {
    const again = inquiry.sort === key;
    const sort = again && inquiry.descending !== figures ? "" : key;
    ask({ sort, descending: again ? !figures : figures, start: 0 });
  }
  const sorter = el(
    "button.name",
    { type: "button", title: `Sort by ${title}`, "aria-label": `Sort by ${title}`, onclick },
    title,
  );
  return el(figures ? "th.figure" : "th", { scope: "col" }, sorter);
}

/** @param {TableColumn} column @returns {number} The pixels that this page of it needs. */
function width({ key, title, kind, cells }) {
  const texts = kind === "class" ? store.state.classes.map(({ name }) => `   ${name}`) : cells;
  const lengths = FIGURES.includes(kind) ? [] : texts.map((text) => text.length);
  const needed = 18 + 7 * Math.max(title.length + 2, ...lengths);
  const image = kind === "id" && told.table?.images[0] ? ROW : 0;
  return Math.max(WIDTHS[kind], Math.min(key === "label" ? 110 : 180, needed)) + image;
}

/** @returns {string} What the open card is called. */
function subjectName() {
  const [kind, id] = told.subject?.key.split(" ") ?? [];
  const index = told.findings?.groups.findIndex(({ key }) => key === told.subject?.key) ?? 0;
  return kind === "group"
    ? `Group ${index + 1}`
    : id
      ? (classOf(Number(id))?.name ?? "No evidence")
      : "Selected";
}

/** @returns {HTMLElement} */
export function createTable() {
  const views = segmented(
    "Rows listed",
    [
      ["subject", "Open rows", "The rows of the open card, or of the selection"],
      ["all", "All rows", "Every row"],
      ["next", "To label next", "The rows whose labels would teach the most"],
      ["suspects", "Suspect labels", "The labelled rows that the other labels contradict"],
    ],
    (listed) => ask({ listed, sort: "", start: 0 }),
  );
  views.buttons[0].removeAttribute("aria-label");
  const search = el("input", {
    placeholder: "Search all rows",
    "aria-label": "Search all rows",
    title: "Find text in the ids, the classes and the columns of text",
    maxLength: 200,
    oninput: () => ask({ search: search.value, listed: "all", start: 0 }),
  });
  const [count, empty, head, body] = [el("span.muted"), el("p.muted"), el("tr"), el("tbody")];
  const grid = el("table", {}, el("thead", {}, head), body);
  const scroller = el(
    "div.scroller",
    { tabIndex: 0, role: "group", "aria-label": "Rows. The arrow keys step through them." },
    grid,
    empty,
  );
  const spacer = (/** @type {number} */ rows) =>
    el("tr", { style: `height: ${rows * ROW}px`, "aria-hidden": true });
  /** The row that is already in sight, and the columns that the headings were made for. */
  let [revealed, headed] = [inquiry.row, ""];

  /** @param {number} row */
  function choose(row) {
    ask({ row: (revealed = row) });
  }

  function render() {
    if (!told.table) return;
    const { total, start, rows, columns } = told.table;
    const keys = JSON.stringify([store.state.title, total, columns.map(({ key }) => key)]);
    if (keys !== headed) head.replaceChildren(...columns.map(heading), el("td"));
    headed = keys;
    all(head, "th").forEach((node, index) => {
      const order = inquiry.descending ? "descending" : "ascending";
      node.ariaSort = columns[index].key === inquiry.sort ? order : null;
      // A column widens for a later page's longer cells, but does not jump back.
      node.style.width = `${Math.max(parseFloat(node.style.width) || 0, width(columns[index]))}px`;
    });
    const lines = rows.map((row, index) => {
      const onpointerenter = () => set({ hoveredIn: null, hoveredRow: row, hovered: pointAt(row) });
      const properties = {
        onclick: () => choose(row),
        onpointerenter,
        ariaCurrent: row === inquiry.row || null,
      };
      return el("tr.line", properties, ...columns.map((column) => cell(column, index)), el("td"));
    });
    body.replaceChildren(spacer(start), ...lines, spacer(total - start - rows.length));
    count.textContent = counted(total, "row");
    empty.textContent = total ? "" : EMPTY[inquiry.listed];
    reveal();
  }

  /** Bring a row that was chosen elsewhere into sight, among all the rows if it is not listed. */
  function reveal() {
    const { row = null, place = null } = told.table ?? {};
    if (row === null || row === revealed || row !== inquiry.row) return;
    if (place === null) return ask({ listed: "all", search: "" });
    revealed = row;
    scroller.scrollTop = place * ROW - (scroller.clientHeight - 2 * ROW) / 2;
  }

  scroller.onscroll = () => {
    const start = Math.max(0, Math.floor(scroller.scrollTop / ROW / STRIDE) - 1) * STRIDE;
    if (start !== inquiry.start) ask({ start });
  };
  scroller.onpointerleave = () => set({ hoveredRow: null, hovered: null });
  scroller.onkeydown = (event) => {
    const [step, { table }] = [{ ArrowDown: 1, ArrowUp: -1 }[event.key], told];
    if (!step || !table) return;
    event.preventDefault();
    const index = table.rows.indexOf(inquiry.row ?? -1);
    const next = index < 0 ? Math.ceil(scroller.scrollTop / ROW) - table.start : index + step;
    if (table.rows[next] === undefined) return;
    choose(table.rows[next]);
    all(body, ".vl-line")[next].scrollIntoView({ block: "nearest" });
  };

  let listing = "";
  on("table", render);
  on("inquiry subject", () => {
    const { listed, sort, descending, selection } = inquiry;
    views.buttons[0].hidden = !told.subject;
    views.buttons[0].replaceChildren(el("span", {}, subjectName()));
    views.show(listed === "subject" && !told.subject ? "all" : listed);
    if (search.value !== inquiry.search) search.value = inquiry.search;
    const now = JSON.stringify([
      listed,
      sort,
      descending,
      inquiry.search,
      listed === "subject" && [selection, told.subject?.key],
    ]);
    if (now !== listing) scroller.scrollTop = 0;
    listing = now;
    if (inquiry.row === null) revealed = null;
  });
  return el(
    "section.card.rows",
    { "data-testid": "rows", "aria-label": "Table of rows" },
    el("div.row.rows-head", {}, views.root, count, search),
    scroller,
  );
}
