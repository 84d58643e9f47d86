/** The mode, and the live sliders for γ, τ, γ′ and the graph's scale. */

import { el, formatNumber, segmented } from "../core/dom.js";
import { caughtUp, send } from "../core/queue.js";
import { createSettings, setting } from "./settings.js";
import { slider } from "./slider.js";
import { on, store } from "../core/store.js";

/** @returns {HTMLElement} */
export function createParameters() {
  const mode = segmented(
    "Mode",
    [
      [
        "robust",
        "Robust",
        "Our defaults: a self-tuning graph, balanced labels and seeded unknown classes",
      ],
      ["published", "As published", "The papers' settings, with nothing of ours added"],
    ],
    (value) => send({ op: "mode", mode: value }),
  );
  const sliders = {
    gamma: slider(
      "γ smoothness",
      "How much smoothness over the graph counts against fitting the labels",
      { low: 1, high: 1e9, log: true },
      setting("gamma"),
    ),
    tau_factor: slider(
      "τ norm",
      "The size that the responses must have, as a multiple of √l for l labels",
      { low: 0.1, high: 1e8, log: true },
      setting("tau_factor"),
      (value) => `${formatNumber(value)} √l`,
    ),
    balance: slider(
      "γ′ balance",
      "How strongly the classes are pushed to equal total response",
      { low: 1e-4, high: 100, log: true, zero: true },
      setting("balance"),
    ),
    n_neighbors: slider(
      "k neighbours",
      "The graph's scale: how many neighbours each point looks to",
      { low: 1, high: 50, whole: true },
      setting("n_neighbors"),
    ),
    sigma: slider(
      "σ width",
      "The graph's scale: the distance over which points are similar",
      { low: 0.01, high: 10, log: true },
      setting("sigma"),
    ),
  };

  for (const [name, { root }] of Object.entries({ mode, ...sliders })) root.dataset.control = name;

  on("state picture", () => {
    const { settings, width } = store.state;
    mode.show(settings.mode);
    sliders.sigma.root.hidden = settings.graph !== "gaussian";
    sliders.n_neighbors.root.hidden = settings.graph === "gaussian";
    sliders.tau_factor.input.disabled = !settings.constrained;
    if (!caughtUp() || !store.picture) return;
    const { automatic } = store.picture;
    for (const [name, control] of Object.entries(sliders)) {
      const range =
        name === "sigma" && width ? { low: width / 500, high: width / 2, log: true } : undefined;
      control.show(settings[name] ?? automatic[name] ?? null, range);
    }
  });
  return el(
    "section.card.parameters",
    { "data-part": "sliders", "aria-label": "Parameters" },
    el("div.card-head", {}, mode.root, createSettings()),
    ...Object.values(sliders).map(({ root }) => root),
  );
}
