/** The ρ curves and the P explorer. Python builds each figure; Plotly draws it here. */

import { el, segmented, write } from "../core/dom.js";
import { isHeld } from "../core/holding.js";
import { ink } from "./markers.js";
import { caughtUp } from "../core/queue.js";
import { on, setLook, store } from "../core/store.js";
import { createSweep, offerValues } from "./sweep.js";

const CONFIG = { displayModeBar: false, showSendToCloud: false, doubleClick: false };
/** After a drawing, rest this many times as long, so that a drag keeps most of the page's time. */
const REST = 7;
const MOST_REST_MS = 500;

/** @type {Promise<any> | undefined} */
let loading;

/** Load plotly.js from our own server, once the regions are on the screen. */
export function plotly() {
  return (loading ??= new Promise((resolve) => {
    const src = new URL("../../plotly.min.js", import.meta.url);
    const onerror = () => (loading = undefined);
    document.head.append(el("script", { src, onerror, onload: () => resolve(window.Plotly) }));
  }));
}

/** @returns {HTMLElement} */
export function createChart() {
  /** @type {any} Plotly adds its own methods. */
  const plot = el("div.chart", { "data-testid": "chart", role: "img" });
  const caption = el("p.muted.caption");
  const sweep = createSweep();
  const tabs = segmented(
    "Chart",
    [
      ["g", "g(ρ)", "The function whose smallest root is MAVR's ρ"],
      ["gamma", "ρ by γ", "How ρ would change with γ"],
      ["tau", "ρ by τ", "How ρ would change with τ"],
      ["explorer", "Explore P", "Sweep one or two entries of P; click the plot to apply a value"],
    ],
    (chart) => {
      setLook({ chart });
      caption.scrollIntoView({ block: "nearest" });
    },
  );
  /** @type {any} */
  let latest = null;
  let scheduled = false;
  let due = false;
  let restUntil = 0;

  async function draw() {
    const Plotly = await plotly();
    scheduled = false;
    /** @type {{figure?: any, text: string, swept?: number[][]}} */
    const { figure, text, swept } = latest;
    write(caption, (plot.ariaLabel = text));
    plot.style.visibility = figure ? "" : "hidden";
    if (!figure || !plot.clientHeight) return;
    const font = { color: ink().text, family: getComputedStyle(plot).fontFamily, size: 11 };
    const clear = { paper_bgcolor: "transparent", plot_bgcolor: "transparent", dragmode: false };
    const started = performance.now();
    await Plotly.react(
      plot,
      figure.data,
      { ...figure.layout, ...clear, font, width: plot.clientWidth, height: plot.clientHeight },
      CONFIG,
    );
    restUntil = performance.now() + Math.min(MOST_REST_MS, REST * (performance.now() - started));
    plot.dataset.drawn = String(!scheduled);
    offerValues(plot, swept);
  }

  /** In a drag, an answer that had to wait behind the drawing would miss its frame. */
  function drawBetweenAnswers() {
    if (isHeld() && !caughtUp()) due = true;
    else draw();
  }
  on("picture", () => {
    if (due) setTimeout(draw);
    due = false;
  });

  function schedule() {
    // The timeout puts the drawing after the frame in which the regions are painted.
    const wait = restUntil - performance.now();
    if (latest && !scheduled) requestAnimationFrame(() => setTimeout(drawBetweenAnswers, wait));
    scheduled = Boolean(latest);
  }
  on("chart", (chart) => {
    latest = chart;
    plot.dataset.drawn = "false";
    scheduled &&= Boolean(loading);
    schedule();
  });
  on("dark", schedule);
  on("look", () => {
    tabs.show(store.look.chart);
    sweep.hidden = store.look.chart !== "explorer";
  });
  new ResizeObserver(schedule).observe(plot);
  return el(
    "section.card.curves",
    { "data-part": "curves", "aria-label": "Curves of ρ" },
    el("div.card-head", {}, tabs.root),
    sweep,
    plot,
    caption,
  );
}
