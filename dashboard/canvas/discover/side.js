/** Beside the map: whether a class is missing, the selection, the cards, and how far to trust them. */

import { counted, createSelectionBar } from "../controls/selection.js";
import { all, button, el, segmented } from "../core/dom.js";
import { caughtUp, send } from "../core/queue.js";
import { emit, on, store } from "../core/store.js";
import { classCards, gist, groupCards, portrait } from "./cards.js";
import { ask, inquiry, open, told } from "./inquiry.js";

/** @returns {[verdict: string, detail: string]} */
function verdict() {
  const { groups = [], likely = 0, skipped = 0, sizes = null } = told.findings ?? {};
  if (store.state.multilabel)
    return ["Groups need one label a row", "The map, the table and the lasso still work."];
  if (!sizes && (store.picture.labelled || !store.picture.points.length))
    return ["Nothing is solved", store.picture.blocked ?? ""];
  if (!sizes) return ["Label a few rows first", "Click or lasso rows on the map, and name them."];
  if (inquiry.tab === "classes") return ["Your classes", "Open one to see what sets it apart."];
  if (likely) {
    const title = likely > 1 ? `${likely} groups may be new classes` : "1 group may be a new class";
    return [title, "An answer labels the group's most typical row, and solves again."];
  }
  if (groups.length)
    return [
      "Is one of these a new class?",
      "The labels cannot tell: each could be part of a known class.",
    ];
  return [
    "No group is left to ask about",
    skipped ? "" : "Every group that was found has a label.",
  ];
}

/** @returns {HTMLElement} */
function createTrust() {
  const accuracy = el("span.muted", {
    title: "Estimated by leaving labels out, and predicting them",
  });
  const suspects = button("Suspect labels", "List the labels that the others contradict", () =>
    ask({ listed: "suspects", search: "", start: 0 }),
  );
  suspects.removeAttribute("aria-label");
  suspects.classList.add("vl-remedy");
  suspects.hidden = true;
  const save = button(
    "Export",
    "Download the rows with their classes, or a report",
    () => emit("action", "share"),
    {
      kind: "outlined",
    },
  );
  save.dataset.part = "export";
  on("afterthoughts", () => {
    const count = told.afterthoughts?.suspects ?? 0;
    suspects.hidden = !count;
    suspects.textContent = `${counted(count, "label")} ${count === 1 ? "looks" : "look"} wrong`;
  });
  const check = button(
    "Estimate accuracy",
    "Leave labels out and predict them, which solves up to five times",
    () => ask({ checking: true }),
  );
  check.hidden = true;
  on("trust", (share) => {
    check.hidden = share !== "offered";
    accuracy.textContent =
      typeof share === "number" ? `${Math.round(100 * share)}% right on left-out labels` : "";
  });
  on("edit", () => inquiry.checking && ask({ checking: false }));
  return el("div.row.trust", {}, accuracy, check, suspects, el("span.end", {}, save));
}

/** @returns {HTMLElement} */
export function createSide() {
  const tabs = segmented(
    "Cards",
    [
      ["groups", "Groups", "Groups of rows that may be a class nobody labelled"],
      ["classes", "Classes", "The classes that you have, and what each is"],
    ],
    (tab) => open("", tab),
  );
  const [title, detail] = [el("h2"), el("p.muted", { role: "status" })];
  const selected = el("div");
  const selection = el("div.entry.selected", { hidden: true }, createSelectionBar(), selected);
  const list = el("ol.accordion", { "data-testid": "cards" });
  const unskip = button("Ask again", "Bring back the skipped groups", () => send({ op: "unskip" }));
  unskip.removeAttribute("aria-label");
  const scroller = el("div.scroller", {}, selection, list, unskip);
  /** The class that the last answer went to, until the next edit. @type {string | undefined} */
  let answered;
  let [shown, refocus, scheduled] = ["", false, false];

  function render() {
    scheduled = false;
    if (!store.state || !told.findings) return;
    const { findings, subject } = told;
    const item = store.state.classes.find(({ name }) => name === answered);
    [title.textContent, detail.textContent] = verdict();
    if (item && findings.sizes)
      detail.textContent = `“${item.name}” now has ${counted(findings.sizes[item.id] ?? 0, "row")}.`;
    tabs.show(inquiry.tab);
    selected.replaceChildren(subject?.key === "selection" ? portrait() : "");
    unskip.hidden = !findings.skipped || inquiry.tab !== "groups";
    unskip.textContent = `Ask again about ${counted(findings.skipped, "skipped group")}`;

    // A name that is being typed, and the keyboard's place, outlive the cards.
    const [draft] = all(list, "input");
    const [typing, within] = [
      draft === document.activeElement,
      list.contains(document.activeElement),
    ];
    list.replaceChildren(...(inquiry.tab === "groups" ? groupCards() : classCards()));
    const [head] = all(list, "[aria-expanded=true]");
    const [input] = all(list, "input");
    if (shown === subject?.key && draft && input)
      Object.assign(input, { value: /** @type {HTMLInputElement} */ (draft).value });
    list.inert = !caughtUp();
    if (within || refocus)
      (typing || refocus ? (input ?? head) : head)?.focus({ preventScroll: true });
    if (shown !== subject?.key)
      scroller.scrollTop = head ? head.offsetTop - 48 : subject ? 0 : scroller.scrollTop;
    [shown, refocus] = [subject?.key ?? "", false];
  }

  on("findings subject", () => {
    if (!scheduled) queueMicrotask(render);
    scheduled = true;
  });
  on("afterthoughts", () => {
    for (const node of all(list, "[data-gist]"))
      node.replaceChildren(...gist(node.dataset.gist ?? ""));
  });
  on("selection", () => (selection.hidden = !store.selection));
  on("edit", () => (answered = undefined));
  let epoch = -1;
  on("desk", (desk) => {
    if (desk.epoch !== epoch) answered = undefined;
    ({ epoch } = desk);
  });
  on("answered", (name) => {
    // The question is answered: a second click must not answer it again.
    [answered, refocus, list.inert] = [
      name,
      Boolean(document.activeElement?.matches("input")),
      true,
    ];
  });
  on("settled", () => (list.inert = false));
  return el(
    "section.card.findings",
    { "aria-label": "Findings" },
    el("div.findings-head", {}, title, tabs.root, detail),
    el("p.muted.looking", {}, el("span.working"), "Looking for groups…"),
    scroller,
    createTrust(),
  );
}
