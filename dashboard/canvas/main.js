/** Assembles the stage once, and puts it wherever Streamlit mounts the component. */

import { keepAddress } from "./address.js";
import { createBoard } from "./board.js";
import { createChart } from "./chart.js";
import { connect } from "./connection.js";
import { el } from "./dom.js";
import { createHeader } from "./header.js";
import { createMatrix } from "./matrix.js";
import { createNotice } from "./notice.js";
import { createParameters } from "./parameters.js";
import { caughtUp, editsAfter } from "./queue.js";
import { handleShortcut } from "./shortcuts.js";
import { on, set, setLook, store } from "./store.js";
import { createToolbar, createToolOptions } from "./toolbar.js";
import { createTooltip } from "./tooltip.js";

/** Streamlit announces neither a change of theme nor one of the address. */
const WATCH_MS = 250;

await Promise.all(
  ["layout", "controls", "bars", "popovers", "cards", "panels"].map(
    (name) =>
      new Promise((onload) => {
        document.head.append(
          el("link", { rel: "stylesheet", href: new URL(`${name}.css`, import.meta.url), onload }),
        );
      }),
  ),
);

const body = el(
  "div.body",
  {},
  createToolbar(),
  el("div.status", {}, createNotice(), createToolOptions()),
  createBoard(),
  el("div.side", {}, createMatrix(), createParameters(), createChart()),
);
const stage = el("div.stage", { "data-testid": "stage" }, createHeader(), body, createTooltip());

/** @type {(name: string, value: string) => void} */
let trigger = () => {};
let lessonRevision = -1;
let pictures = 0;

/** Streamlit remembers a collapsed sidebar, which would hide the lesson that was asked for. */
function showLesson() {
  /** @type {HTMLElement | null} */ (
    document.querySelector("[data-testid=stExpandSidebarButton]")
  )?.click();
}

function followPage() {
  const dark = getComputedStyle(stage).colorScheme === "dark";
  if (dark !== store.dark) set({ dark });
  keepAddress();
}

on("picture", () => pictures++);
on("painted", () => {
  const { points, labelled, revision } = store.picture;
  stage.dataset.painted = String(pictures);
  stage.dataset.pending = String(editsAfter(store.picture.acknowledged ?? 0).length);
  if (revision !== undefined)
    Object.assign(stage.dataset, { points: points.length / 2, labelled, revision });
});
on("edit look picture online", () => (stage.dataset.settled = "false"));
on("settled", () => {
  // Wait for the frame in which the last picture is painted.
  const { picture, look } = store;
  requestAnimationFrame(
    () =>
      (stage.dataset.settled = String(
        caughtUp() && picture === store.picture && look === store.look,
      )),
  );
});
on("action", (action) => {
  trigger("action", action);
  if (action === "lessons") showLesson();
});
// A restarted server knows no lab of ours until the script runs again and hands out a new token.
on("online", (online) => online || trigger("rerun", String(performance.now())));
on("link", () => {
  // A lesson's own figures follow the scene, and only a rerun redraws them.
  const { revision } = store.picture;
  if (store.place === "lessons" && revision !== lessonRevision) trigger("rerun", String(revision));
  lessonRevision = revision;
});
on("present", ({ enlarged, tool, ...look }) => {
  const index = store.state.settings.panels.indexOf(enlarged);
  if (enlarged !== undefined) set({ enlarged: index < 0 ? null : index });
  if (tool) set({ tool });
  setLook(look);
});
addEventListener("keydown", handleShortcut);
setInterval(followPage, WATCH_MS);
set({ tool: store.tool, look: store.look, enlarged: null });

/** Called by Streamlit on every run of the script. @param {any} component */
export function mount({ parentElement, data, setTriggerValue }) {
  trigger = setTriggerValue;
  if (stage.parentNode !== parentElement) parentElement.append(stage);
  stage.dataset.place = data.place;
  const hidden = data.hide.split(",");
  for (const part of stage.querySelectorAll("[data-part]"))
    part.hidden = hidden.includes(part.dataset.part);
  if (data.place === "lessons" && store.place !== "lessons") showLesson();
  set({ place: data.place });
  followPage();
  const plot = stage.querySelector(".vl-panel:not([hidden]) .vl-plot");
  if (!store.picture && plot.clientHeight >= 20)
    setLook({ size: [plot.clientWidth, plot.clientHeight] });
  connect(data.token);
}
