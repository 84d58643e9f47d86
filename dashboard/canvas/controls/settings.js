/** The rarer settings, folded away. */

import { checkbox, el, fillSelect } from "../core/dom.js";
import { menu } from "./popover.js";
import { caughtUp, send } from "../core/queue.js";
import { on, store } from "../core/store.js";

/** @type {[name: string, text: string, help: string, choices?: string[][]][]} */
const SETTINGS = [
  [
    "graph",
    "Graph",
    "How the similarity of two points is measured",
    [
      ["knn", "Self-tuning neighbours (ours)"],
      ["local", "Local scaling (paper)"],
      ["gaussian", "Gaussian (paper)"],
    ],
  ],
  [
    "metric",
    "Distance",
    "Cosine compares directions, which suits embeddings",
    [
      ["euclidean", "Euclidean"],
      ["cosine", "Cosine"],
    ],
  ],
  [
    "label_weighting",
    "Label weights",
    "Balancing keeps one class from taking everything",
    [
      ["balanced", "Balanced (ours)"],
      ["none", "All equal (paper)"],
    ],
  ],
  [
    "loss",
    "PVM's loss",
    "How PVM pays for missing a label",
    [
      ["l2", "Squared"],
      ["hinge", "Hinge"],
    ],
  ],
  [
    "seeding",
    "Seed unknown classes (ours)",
    "Give MAVR a starting point, drawn as a star, for each unknown class",
  ],
  [
    "share_seeds",
    "Give the seeds to every method",
    "The other methods get MAVR's seeds as labels, for a fair comparison",
  ],
  ["constrained", "Keep MAVR's constraint ‖H‖ = τ", "Without it, ρ is fixed at −1 as in LGC"],
];

/** @param {string} name @returns {(value: any, gesture?: string) => void} Sets that setting. */
export function setting(name) {
  return (value, gesture) => send({ op: "settings", values: { [name]: value } }, gesture);
}

/** @param {string} text @param {string} help @param {HTMLElement} input */
function field(text, help, input) {
  return el("label.field", { title: help }, el("span", {}, text), input);
}

/** @returns {HTMLElement} */
export function createSettings() {
  const controls = SETTINGS.map(([name, text, help, choices]) => {
    if (!choices) return { name, ...checkbox(text, help, setting(name)) };
    const input = el("select", { onchange: () => setting(name)(input.value) });
    fillSelect(input, choices);
    return { name, input, root: field(text, help, input) };
  });
  const count = el("input", {
    type: "number",
    min: 1,
    max: 1000,
    placeholder: "automatic",
    onkeydown(/** @type {KeyboardEvent} */ { key }) {
      if (key === "Escape") count.value = store.state.settings.n_prototypes ?? "";
    },
    onchange: () => setting("n_prototypes")(count.value ? Number(count.value) : null),
  });
  controls.splice(4, 0, {
    name: "n_prototypes",
    input: count,
    root: field("PVM's size", "How many prototypes PVM and its baselines compute with", count),
  });
  const multilabel = checkbox(
    "Several labels for one point",
    "Each class becomes a label that a point has or has not",
    (checked) => send({ op: "multilabel", on: checked }),
  );

  for (const { name, root } of controls) root.dataset.control = name;

  on("state", () => {
    if (!caughtUp()) return;
    for (const { name, input } of controls) {
      if (input === count && document.activeElement === count) continue;
      const property = input.type === "checkbox" ? "checked" : "value";
      Object.assign(input, { [property]: store.state.settings[name] ?? "" });
    }
    multilabel.input.checked = store.state.multilabel;
  });
  return menu(
    "Settings",
    "The graph, label weights, seeds and PVM",
    { glyph: "tune" },
    ...controls.map(({ root }) => root),
    multilabel.root,
  ).root;
}
