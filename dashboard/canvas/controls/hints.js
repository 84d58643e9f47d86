/** What to try, or how to read the picture, when nothing needs explaining. */

import { store } from "../core/store.js";

const TOOLS = {
  label: "Click a point to give it the selected class, and again to clear it.",
  select: "Draw round points to select them. Ctrl adds more, and Shift pans.",
  draw: "Drag to spray points, or click to add one. Then label a few.",
  erase: "Drag over points to remove them.",
  move: "Drag a point to move it, or the background to pan.",
};
/** @type {Record<string, string>} */
const OVERLAYS = {
  suggestions: "Pins mark the points whose label would teach the most. Click one to answer.",
  response: "Deeper colour: the selected class is more probable there.",
  novelty: "Deeper purple: the points there are less like any labelled class.",
  disagreement: "Purple: the four panels do not all give the same class there.",
  mistakes: "Red rings: the prediction differs from the point's true class.",
  prototypes: "Crosses: the prototypes that PVM and its baselines compute with.",
  edges: "Lines: the graph that labels spread over.",
};

/** @returns {{text: string, leads: boolean}} A hint that `leads` comes before any advice. */
export function hint() {
  const { projection, features, multilabel } = store.state;
  if (store.discovering) {
    const text =
      "Click a row to see it, or draw round many. Scroll to zoom; drag with Shift to pan.";
    return { text: store.tool === "label" ? TOOLS.label : text, leads: true };
  }
  if (store.tool === "select") return { text: TOOLS.select, leads: true };
  const overlay = store.look.overlays.at(-1);
  if (overlay === "mistakes" && store.picture?.panels.every(({ error }) => error === null)) {
    return { text: "No mistakes can be marked without the points' true classes.", leads: true };
  }
  if (overlay) return { text: OVERLAYS[overlay], leads: store.place !== "lessons" };
  if (multilabel) {
    const text = "Showing the selected label. Clicks cycle a point: has it, has it not, not said.";
    return { text, leads: false };
  }
  if (projection) {
    const solved = `Solved in ${features} dimensions and shown by ${projection}`;
    return { text: `${solved}: the shading only spreads each point's result.`, leads: false };
  }
  if (store.picture?.first && store.tool === "label") {
    const text = "MAVR looks for a third class (striped) that has no label.";
    return { text: `${text} Drag a cell in P's bottom row, and watch it move.`, leads: true };
  }
  return { text: TOOLS[store.tool], leads: false };
}
