/** The P editor: a heat map whose cells are dragged or typed. */

import { createCell, fillCell } from "./cell.js";
import { button, el, formatNumber, press, refill, write } from "../core/dom.js";
import { swatch } from "../plot/markers.js";
import { createOverview, onlyRow } from "./overview.js";
import { caughtUp, send } from "../core/queue.js";
import { createRelate } from "./relate.js";
import { on, store, watch } from "../core/store.js";

const SUBSCRIPTS = "₀₁₂₃₄₅";

/** @param {SceneClass} item @param {string} side */
function heading(item, side) {
  return el(`div.${side}`, { title: item.name }, swatch(item), el("span.name", {}, item.name));
}

/** @returns {HTMLElement} */
export function createMatrix() {
  const grid = el("div.matrix", {
    role: "group",
    "aria-label": "The matrix P",
    "data-testid": "matrix",
    "data-control": "P",
  });
  const presets = el("div.segmented", {
    role: "group",
    "aria-label": "Presets of P",
    "data-control": "presets",
  });
  const eigenvalues = el("p.muted.eigenvalues", {
    title: "P is valid while all of these are above 0",
  });
  /** @type {HTMLInputElement[][]} */
  let cells = [];

  function fillCells() {
    cells.forEach((row, i) =>
      row.forEach((input, j) => "held" in input.dataset || fillCell(input, store.state.P[i][j])),
    );
  }

  watch(
    (state) => ({
      classes: state.classes.map(({ id, name, known }) => ({ id, name, known })),
      only: onlyRow(),
    }),
    ({ classes, only }) => {
      cells = classes.map((row) =>
        only === null || only === row.id ? classes.map((column) => createCell(row, column)) : [],
      );
      const chosen = classes.findIndex(({ id }) => id === only);
      grid.style.setProperty("--size", String(classes.length));
      grid.dataset.density = chosen >= 0 ? "row" : classes.length > 4 ? "small" : "roomy";
      const parts =
        chosen >= 0
          ? [
              heading(classes[chosen], "row-title"),
              ...classes.flatMap((item, j) => [heading(item, "row-head"), cells[chosen][j]]),
            ]
          : [
              el("div"),
              ...classes.map((item) => heading(item, "column-head")),
              ...classes.flatMap((item, i) => [heading(item, "row-head"), ...cells[i]]),
            ];
      refill(grid, ...parts);
      fillCells();
    },
    "state look",
  );
  watch(
    (state) => Object.keys(state.presets),
    (names) => {
      presets.replaceChildren(
        ...names.map((name) => {
          const help =
            name === "I"
              ? "The identity: no class is related to another"
              : "One of the paper's matrices, with unknown classes last";
          return button(
            name.replace(/\d/, (digit) => SUBSCRIPTS[Number(digit)]),
            help,
            () => send({ op: "preset", name }),
          );
        }),
      );
    },
  );
  on("state", () => {
    const { presets: matches, eigenvalues: values } = store.state;
    const listed = values.length > 5 ? [values[0], values[values.length - 1]] : values;
    const numbers = listed.map((value) => formatNumber(value));
    write(eigenvalues, `Eigenvalues ${numbers.join(values.length > 5 ? " … " : ", ")}`);
    Object.values(matches).forEach((match, index) => press(presets.children[index], match));
    // The held cell's mirror follows at once; otherwise wait, or older values would flash back.
    if (caughtUp() || grid.querySelector("[data-held]")) fillCells();
  });

  const legend = el("p.legend", { "aria-hidden": "true" }, "resemble", el("span"), "differ");
  return el(
    "section.card.editor",
    { "data-part": "matrix" },
    el(
      "div.card-head",
      {},
      el("h2", {}, el("span.long", {}, "Class relations "), "P"),
      presets,
      createRelate(),
    ),
    el("div.entries", {}, createOverview(), grid),
    el("div.row.spread", {}, eigenvalues, legend),
  );
}
