/** What the lessons' column shows live: a step's task with its ticks, and a lesson's progress. */

import { all, button, el, press } from "../core/dom.js";
import { guide } from "./guide.js";
import { forgetProgress, hasProgress, noteProgress, progressOf } from "../core/progress.js";
import { on, store } from "../core/store.js";

/**
 * @typedef {object} Task `_task` in `views/lesson_step.py`.
 * @property {string} step @property {string} text @property {string[] | null} controls
 * @property {({text: string} & import("./guide.js").Pointer)[]} goals
 */

/** @type {Task | null} */
let task = null;
let everything = false;

const text = el("p");
const goals = el("div.goals", { role: "status" });
const more = button("All controls", "Show every control, and not only this step's", () => {
  everything = !everything;
  render();
});
const card = el("div.task", { "data-testid": "task" }, text, el("div.task-foot", {}, goals, more));

/** @param {Task} task @returns {number} How many of its goals have been met. */
const ticks = (task) => Math.round(progressOf(task.step) * task.goals.length);

function render() {
  if (!task || store.place !== "lessons") return;
  const done = ticks(task);
  text.replaceChildren(el("strong", {}, "Try: "), task.text);
  goals.replaceChildren(
    ...task.goals.map((goal, index) =>
      el(
        index < done ? "span.goal.met" : "span.goal",
        {},
        el("span", { role: "img", "aria-label": index < done ? "Done:" : "To do:" }),
        goal.text,
      ),
    ),
  );
  card.dataset.step = task.step;
  card.dataset.done = String(progressOf(task.step) === 1);
  more.hidden = !task.controls;
  press(more, everything);
  guide(everything ? null : task.controls, task.goals[done]);
}

/** @param {HTMLElement} node Holds a dot for each step. */
function renderDots(node) {
  const dots = all(node, "[data-step]");
  const done = dots.filter((dot) =>
    dot.classList.toggle("vl-met", progressOf(dot.dataset.step ?? "") === 1),
  );
  node.ariaLabel = node.title = `${done.length} of ${dots.length} steps done`;
}

/** @type {Record<string, (data: any) => HTMLElement>} */
const PIECES = {
  task(data) {
    if (data.step !== task?.step) everything = false;
    task = data;
    render();
    return card;
  },
  /** @param {{steps: string[], current?: string}} data */
  dots({ steps, current }) {
    const dots = steps.map((step) => el(step === current ? "i.here" : "i", { "data-step": step }));
    const node = el("div.dots", { role: "img" }, ...dots);
    renderDots(node);
    return node;
  },
  index() {
    guide((task = null));
    forget.hidden = !hasProgress();
    return forget;
  },
};
const forget = button("Forget my progress", "Clear the ticks kept in this browser", forgetProgress);

// Goals are met in order, and stay met.
on("met", ({ step, goals: met }) => {
  if (!task || step !== task.step) return;
  let done = ticks(task);
  while (met[done]) done++;
  if (done > ticks(task)) noteProgress(step, done / met.length);
});
on("progress", () => {
  render();
  all(document.body, ".vl-dots").forEach(renderDots);
  forget.hidden = !hasProgress();
});
on("place", render);

/** On a phone the column lies above the stage, which takes the height that is left. */
const sheet = new ResizeObserver(([{ borderBoxSize }]) =>
  document.body.style.setProperty("--lesson-height", `${borderBoxSize[0].blockSize}px`),
);

/** Called by Streamlit on every run of the script. @param {any} component */
export function mount({ parentElement, data }) {
  sheet.disconnect();
  sheet.observe(parentElement.closest(".st-key-lesson"));
  const key = JSON.stringify(data);
  if (parentElement.shown !== key) parentElement.replaceChildren(PIECES[data.piece](data));
  parentElement.shown = key;
}
