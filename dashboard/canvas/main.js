/** Assembles the stage once, and puts it wherever Streamlit mounts the component. */

import { keepAddress } from "./core/address.js";
import { createBoard } from "./plot/board.js";
import { createChart } from "./plot/chart.js";
import { connect } from "./core/connection.js";
import { all, el } from "./core/dom.js";
import { createDiscover } from "./discover/tab.js";
import { createHeader } from "./controls/header.js";
import { noteRun } from "./core/host.js";
import { createMatrix } from "./controls/matrix.js";
import { createNotice } from "./controls/notice.js";
import { createParameters } from "./controls/parameters.js";
import { addPlay } from "./controls/play.js";
import { caughtUp, editsAfter } from "./core/queue.js";
import { handleShortcut } from "./controls/shortcuts.js";
import { on, set, setLook, store } from "./core/store.js";
import { createToolbar, createToolOptions } from "./controls/toolbar.js";
import { createTooltip } from "./plot/tooltip.js";

/** Streamlit announces neither a change of theme nor one of the address. */
const WATCH_MS = 250;

await Promise.all(
  [
    "layout",
    "controls",
    "bars",
    "popovers",
    "cards",
    "panels",
    "lecture",
    "discover",
    "portrait",
  ].map(
    (name) =>
      new Promise((onload) => {
        document.head.append(
          el("link", {
            rel: "stylesheet",
            href: new URL(`styles/${name}.css`, import.meta.url),
            onload,
          }),
        );
      }),
  ),
);

const side = el("div.side", {}, createMatrix(), createParameters(), createChart());
addPlay(side);
const body = el(
  "div.body",
  {},
  createToolbar(),
  el("div.status", {}, createNotice(), createToolOptions()),
  createBoard(),
  side,
  createDiscover(),
);
const stage = el("div.stage", { "data-testid": "stage" }, createHeader(), body, createTooltip());

let pictures = 0;

function followPage() {
  const dark = getComputedStyle(stage).colorScheme === "dark";
  if (dark !== store.dark) set({ dark });
  keepAddress();
}

on("picture", () => pictures++);
on("painted", () => {
  const { points, labelled, revision, partial } = store.picture;
  stage.dataset.painted = String(pictures);
  stage.dataset.pending = String(editsAfter(store.picture.acknowledged).length || Number(partial));
  if (revision !== undefined)
    Object.assign(stage.dataset, { points: points.length / 2, labelled, revision });
});
on("edit look picture online", () => (stage.dataset.settled = "false"));
on("settled", () => {
  // Wait for the frame in which the last picture is painted.
  const { picture, look } = store;
  stage.dataset.step = look.step ?? "";
  requestAnimationFrame(
    () =>
      (stage.dataset.settled = String(
        caughtUp() && picture === store.picture && look === store.look,
      )),
  );
});
on("present", ({ enlarged, tool, discover, ...look }) => {
  set({ discovering: Boolean(discover) });
  // A link names the panel by its place, and a lesson by its method.
  const index =
    typeof enlarged === "number" ? enlarged : store.state.settings.panels.indexOf(enlarged);
  if (enlarged !== undefined) set({ enlarged: index < 0 ? null : index });
  if (tool) set({ tool });
  setLook(look);
});
addEventListener("keydown", handleShortcut);
setInterval(followPage, WATCH_MS);
set({ tool: store.tool, look: store.look, enlarged: null });

/** Called by Streamlit on every run of the script. @param {any} component */
export function mount({ parentElement, data, setTriggerValue }) {
  noteRun(setTriggerValue);
  if (stage.parentNode !== parentElement) parentElement.append(stage);
  stage.dataset.place = data.place;
  const hidden = data.hide.split(",");
  stage.dataset.hide = hidden.join(" ");
  for (const part of all(stage, "[data-part]")) part.hidden = hidden.includes(part.dataset.part);
  set({ place: data.place });
  followPage();
  const [plot] = all(stage, ".vl-panel:not([hidden]) .vl-plot");
  if (!store.picture && plot.clientHeight >= 20)
    setLook({ size: [plot.clientWidth, plot.clientHeight] });
  connect(data.token);
}
