/** The header: the product's name, and the way to the parts that Streamlit draws. */

import { button, el } from "../core/dom.js";
import { menu } from "./popover.js";
import { createRecent, createReminder } from "./recent.js";
import { SHORTCUTS } from "./shortcuts.js";
import { emit, on, store } from "../core/store.js";

const PLACES = [
  ["playground", "Playground", "Draw, label and watch the methods respond"],
  ["discover", "Discover", "Find, understand and name the classes that nobody labelled"],
  ["lessons", "Lessons", "Short guided steps through both papers"],
  ["experiments", "Experiments", "Repeat the papers' experiments, or run them on your scene"],
];

const KEY = [
  ["Ringed points", "have a label. All others show the class that the method predicts."],
  ["Stripes and hollow points", "are an unknown class, which has no label. A star is its seed."],
  ["A point's figures", "show on hover, or under a finger that rests on it. Two fingers pan."],
  ["Pale", "means unsure or far from the data. Grey means no evidence."],
];

/** @returns {HTMLElement} */
function createHelp() {
  const list = (/** @type {string[][]} */ rows) =>
    el("dl", {}, ...rows.flatMap(([term, text]) => [el("dt", {}, term), el("dd", {}, text)]));
  const methods = el("div");
  on("catalogue", () => methods.replaceChildren(list(Object.entries(store.catalogue.methods))));
  const { root, content } = menu(
    "Help",
    "How to read the panels, and the keyboard's shortcuts",
    {},
    el("h2", {}, "Reading a panel"),
    list(KEY),
    el("h2", {}, "Methods"),
    methods,
    el("h2", {}, "Keys"),
    list(SHORTCUTS),
  );
  content.classList.add("vl-help");
  content.tabIndex = 0;
  return root;
}

/** @returns {HTMLElement} */
export function createHeader() {
  const act = (/** @type {string} */ action) => () => emit("action", action);
  const places = PLACES.map(([place, name, help]) =>
    button(name, help, act(place), { kind: "place" }),
  );
  on("place", () =>
    places.forEach(
      (node, index) => (node.ariaCurrent = PLACES[index][0] === store.place ? "page" : null),
    ),
  );
  return el(
    "header.header",
    { "data-part": "header" },
    el("h1", {}, el("span.logo", { "aria-hidden": "true" }), "Volume Lab"),
    el("nav.row", { "aria-label": "Pages" }, ...places),
    el(
      "div.row.end",
      {},
      createReminder(),
      createRecent(),
      createHelp(),
      button("Your data", "Upload or paste a table", act("data")),
      button("Share", "Get a link, save the scene, or export results and figures", act("share"), {
        kind: "primary",
      }),
    ),
  );
}
