/** The P editor: a heat map whose cells are dragged or typed. */

import { button, el, formatNumber, press } from "./dom.js";
import { swatch } from "./markers.js";
import { caughtUp, newGesture, send } from "./queue.js";
import { createRelate } from "./relate.js";
import { emit, on, store, watch } from "./store.js";

/** @typedef {import("./store.js").SceneClass} SceneClass */

const PER_PIXEL = 0.01;
const KEY_STEPS = { ArrowUp: 0.05, ArrowDown: -0.05 };
const SUBSCRIPTS = "₀₁₂₃₄₅";

const rounded = (/** @type {number} */ value) => Math.round(value * 100) / 100;

/** @param {HTMLInputElement} input @param {number} value */
function fill(input, value) {
  input.value = String(Number(value.toFixed(3)));
  input.dataset.sign = value < 0 ? "negative" : "positive";
  input.style.setProperty("--heat", `${Math.min(1, Math.abs(value)) * 100}%`);
}

/** @param {SceneClass} row @param {SceneClass} column @returns {HTMLInputElement} */
function cell(row, column) {
  const input = el(row === column ? "input.cell.diagonal" : "input.cell", {
    "aria-label": `P: ${row.name}, ${column.name}`,
    title: `${row.name} and ${column.name}: drag up or down, or click and type. ${
      row === column
        ? "Larger makes this class smoother."
        : "Below 0 they resemble each other; above 0 they differ."
    }`,
    autocomplete: "off",
  });
  const typed = () =>
    input.value.trim() ? Number(input.value.replace("−", "-").replace(",", ".")) : NaN;
  /** @param {number} value @param {string} [gesture] */
  function commit(value, gesture) {
    fill(input, value);
    send({ op: "entries", entries: [[row.id, column.id, value]] }, gesture);
  }

  input.oninput = () => (input.dataset.held = "");
  input.onblur = () => {
    if (!("held" in input.dataset)) return;
    delete input.dataset.held;
    if (Number.isFinite(typed())) return commit(typed());
    emit("refusal", { text: `“${input.value}” is not a number. Type one such as −0.5.` });
    emit("state");
  };
  input.onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (event.key === "Enter") {
      input.onblur();
    } else if (event.key in KEY_STEPS) {
      event.preventDefault();
      delete input.dataset.held;
      commit(rounded((typed() || 0) + KEY_STEPS[event.key]));
    }
  };
  input.onpointerdown = (/** @type {PointerEvent} */ down) => {
    if (down.button || "held" in input.dataset) return;
    down.preventDefault();
    input.setPointerCapture(down.pointerId);
    const [start, gesture] = [typed(), newGesture()];
    input.onpointermove = (/** @type {PointerEvent} */ event) => {
      const [right, up] = [event.clientX - down.clientX, down.clientY - event.clientY];
      if (!("held" in input.dataset) && Math.hypot(right, up) < 4) return;
      input.dataset.held = "";
      const value = rounded(start + (right + up) * PER_PIXEL);
      if (value !== typed()) commit(value, gesture);
    };
    input.onpointerup = input.onpointercancel = () => {
      input.onpointermove = input.onpointerup = input.onpointercancel = null;
      if ("held" in input.dataset) {
        delete input.dataset.held;
        emit("state");
      } else {
        input.focus();
        input.select();
      }
    };
  };
  return input;
}

/** @returns {HTMLElement} */
export function createMatrix() {
  const grid = el("div.matrix", {
    role: "group",
    "aria-label": "The matrix P",
    "data-testid": "matrix",
  });
  const presets = el("div.segmented", { role: "group", "aria-label": "Presets of P" });
  const eigenvalues = el("p.muted.eigenvalues", {
    title: "P is valid while all of these are above 0",
  });
  /** @type {HTMLInputElement[][]} */
  let cells = [];

  watch(
    (state) => state.classes.map(({ id, name, known }) => ({ id, name, known })),
    (classes) => {
      const heading = (/** @type {SceneClass} */ item, /** @type {string} */ side) =>
        el(`div.${side}`, { title: item.name }, swatch(item), el("span.name", {}, item.name));
      cells = classes.map((row) => classes.map((column) => cell(row, column)));
      grid.style.setProperty("--size", classes.length);
      grid.dataset.density = classes.length > 8 ? "tiny" : classes.length > 4 ? "small" : "roomy";
      grid.replaceChildren(
        el("div"),
        ...classes.map((item) => heading(item, "column-head")),
        ...classes.flatMap((item, index) => [heading(item, "row-head"), ...cells[index]]),
      );
    },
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
            name.replace(/\d/, (digit) => SUBSCRIPTS[digit]),
            help,
            () => send({ op: "preset", name }),
          );
        }),
      );
    },
  );
  on("state", () => {
    const { P, presets: matches, eigenvalues: values } = store.state;
    const listed = values.length > 5 ? [values[0], values.at(-1)] : values;
    eigenvalues.textContent = `Eigenvalues ${listed.map((value) => formatNumber(value)).join(values.length > 5 ? " … " : ", ")}`;
    Object.values(matches).forEach((match, index) => press(presets.children[index], match));
    // The held cell's mirror follows at once; otherwise wait, or older values would flash back.
    if (!caughtUp() && !grid.querySelector("[data-held]")) return;
    cells.forEach((row, i) =>
      row.forEach((input, j) => "held" in input.dataset || fill(input, P[i][j])),
    );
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
    grid,
    el("div.row.spread", {}, eigenvalues, legend),
  );
}
