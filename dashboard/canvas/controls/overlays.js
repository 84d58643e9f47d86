/** The Show menu: what shades the panels, and what is marked on them. */

import { checkbox, el } from "../core/dom.js";
import { menu } from "./popover.js";
import { on, setLook, store } from "../core/store.js";

const SHADINGS = [
  ["", "Classes", "Each region in the colour of its predicted class"],
  [
    "response",
    "The selected class's response",
    "Darker where the class chosen in the tool bar is more likely",
  ],
  ["novelty", "Novelty", "Darker where points are unlike every labelled class"],
  [
    "disagreement",
    "Where the methods disagree",
    "Shaded where the four panels do not all give one class",
  ],
];
const MARKS = [
  ["mistakes", "Mistakes", "Ring the points whose prediction differs from their true class"],
  ["edges", "Graph edges", "The strongest links of the graph that labels spread over"],
  ["prototypes", "Prototypes", "The points that PVM and its baselines compute with"],
];

/** These need one class for each point. */
const SINGLE_LABEL = ["novelty", "disagreement", "mistakes", "suggestions"];

/** @param {string[]} removed @param {string | false} added */
export function changeOverlays(removed, added) {
  const kept = store.look.overlays.filter((name) => !removed.includes(name));
  setLook({ overlays: added ? [...kept, added] : kept });
}

/** @returns {HTMLElement} */
export function createOverlays() {
  const names = SHADINGS.map(([name]) => name);
  const shadings = SHADINGS.map(([name, text, help]) =>
    checkbox(text, help, () => changeOverlays(names, name)),
  );
  const marks = MARKS.map(([name, text, help]) =>
    checkbox(text, help, (checked) => changeOverlays([name], checked && name)),
  );
  for (const { input } of shadings) Object.assign(input, { type: "radio", name: "vl-shading" });
  on("look", () => {
    const { overlays } = store.look;
    shadings[
      Math.max(
        0,
        names.findIndex((name) => overlays.includes(name)),
      )
    ].input.checked = true;
    marks.forEach(({ input }, index) => (input.checked = overlays.includes(MARKS[index][0])));
  });
  on("state look", () => {
    const barred = store.state?.multilabel ? SINGLE_LABEL : [];
    shadings.forEach(({ root }, index) => (root.hidden = barred.includes(names[index])));
    marks.forEach(({ root }, index) => (root.hidden = barred.includes(MARKS[index][0])));
    if (store.look.overlays.some((name) => barred.includes(name))) changeOverlays(barred, false);
  });
  const roots = (/** @type {{root: HTMLElement}[]} */ boxes) => boxes.map(({ root }) => root);
  return menu(
    "Show",
    "Choose the shading and the overlays",
    { glyph: "eye" },
    el("h2", {}, "Shade by"),
    ...roots(shadings),
    el("h2", {}, "Mark"),
    ...roots(marks),
  ).root;
}
