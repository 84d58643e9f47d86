/** The ρ curves and the P explorer. Python builds each figure; Plotly draws it here. */

import { el, fillSelect, segmented } from "./dom.js";
import { ink } from "./markers.js";
import { send } from "./queue.js";
import { on, setLook, store, watch } from "./store.js";

const CONFIG = { displayModeBar: false, showSendToCloud: false, doubleClick: false };
/** After a drawing, rest this many times as long, so that a drag keeps most of the page's time. */
const REST = 7;
const MOST_REST_MS = 500;

/** @type {Promise<any> | undefined} */
let loading;

/** Load plotly.js from our own server, once the regions are on the screen. */
export function plotly() {
  return (loading ??= new Promise((resolve) => {
    const src = new URL("../plotly.min.js", import.meta.url);
    const onerror = () => (loading = undefined);
    document.head.append(el("script", { src, onerror, onload: () => resolve(window.Plotly) }));
  }));
}

/** @returns {HTMLElement} The menus that choose which entries of P the explorer sweeps. */
function createSweep() {
  const [across, up] = ["Entry to sweep", "Second entry to sweep"].map((name) =>
    el("select", { "aria-label": name, title: name, onchange: choose }),
  );
  function choose() {
    const chosen = new Set([across.value, up.value].filter(Boolean));
    setLook({ swept: [...chosen].map((pair) => pair.split(" ").map(Number)) });
  }
  watch(
    (state) => state.classes.map(({ id, name }) => ({ id, name })),
    (classes) => {
      const pairs = classes
        .flatMap((row, index) =>
          classes
            .slice(0, index)
            .reverse()
            .map((column) => [row, column]),
        )
        .reverse();
      const options = [...pairs, ...classes.map((item) => [item, item])].map(([row, column]) => [
        `${row.id} ${column.id}`,
        `P[${row.name}, ${column.name}]`,
      ]);
      fillSelect(across, options);
      fillSelect(up, [["", "no second entry"], ...options]);
      across.selectedIndex = up.selectedIndex = 0;
      choose();
    },
  );
  return el("div.row.sweep", {}, across, up);
}

/** @returns {HTMLElement} */
export function createChart() {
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
    (chart) => setLook({ chart }),
  );
  /** @type {any} */
  let latest = null;
  let scheduled = false;
  let restUntil = 0;

  async function draw() {
    const Plotly = await plotly();
    scheduled = false;
    const { figure, text, swept } = latest;
    caption.textContent = plot.ariaLabel = text;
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
    plot.removeAllListeners("plotly_click");
    if (!swept) return;
    plot.on("plotly_click", ({ points: [{ customdata: values }] }) => {
      if (values)
        send({ op: "entries", entries: swept.map((pair, index) => [...pair, values[index]]) });
    });
  }

  function schedule() {
    // The timeout puts the drawing after the frame in which the regions are painted.
    const wait = restUntil - performance.now();
    if (latest && !scheduled) requestAnimationFrame(() => setTimeout(draw, wait));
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
