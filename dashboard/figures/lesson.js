/** Draws a lesson's Plotly figure. If it comes with `readings`, it has a handle to drag. */

const CONFIG = { staticPlot: true, showSendToCloud: false };
const NARROWEST = 120;
/** @type {Record<string, number>} */
const KEY_DEGREES = { ArrowUp: 5, ArrowLeft: 5, ArrowDown: -5, ArrowRight: -5 };

/** Where the handle is: its direction, and its share of the way to the rim. It outlives reruns. */
const START = { degrees: 15, reach: 0.9 };
let handle = { ...START, visit: "" };

/**
 * Let the pointer and the arrow keys move the figure's last trace. Python has worked out the rim
 * and the text for each whole degree.
 * @param {any} Plotly @param {any} plot @param {HTMLElement} caption
 * @param {{rim: [number, number], V: number, text: string}[]} readings
 * @param {(V: number) => void} report
 */
function makeDraggable(Plotly, plot, caption, readings, report) {
  function show() {
    const { rim, V, text } = readings[handle.degrees];
    const [x, y] = rim.map((value) => value * handle.reach);
    Plotly.restyle(plot, { x: [[0, x]], y: [[0, y]] }, plot.data.length - 1);
    caption.textContent = plot.ariaValueText = text;
    plot.ariaValueNow = handle.degrees;
    report(V);
  }
  /** @param {PointerEvent} event */
  function follow({ clientX, clientY }) {
    // The figure has no margins, equal scales, and its origin in the middle.
    const box = plot.getBoundingClientRect();
    const unit = (2 * plot.layout.yaxis.range[1]) / box.height;
    const x = (clientX - box.left - box.width / 2) * unit;
    const y = (box.top + box.height / 2 - clientY) * unit;
    handle.degrees = (Math.round((Math.atan2(y, x) * 180) / Math.PI) + 360) % 360;
    const reach = Math.hypot(x, y) / Math.hypot(...readings[handle.degrees].rim);
    handle.reach = Math.min(1, Math.max(0.1, reach));
    show();
  }
  Object.assign(plot, { role: "slider", tabIndex: 0, ariaValueMin: 0, ariaValueMax: 359 });
  Object.assign(plot.style, { cursor: "grab", touchAction: "none", userSelect: "none" });
  plot.onpointerdown = (/** @type {PointerEvent} */ event) => {
    plot.setPointerCapture(event.pointerId);
    follow(event);
  };
  plot.onpointermove = (/** @type {PointerEvent} */ event) => {
    if (plot.hasPointerCapture(event.pointerId)) follow(event);
  };
  plot.onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (!(event.key in KEY_DEGREES)) return;
    event.preventDefault();
    event.stopPropagation();
    handle.degrees = (handle.degrees + KEY_DEGREES[event.key] + 360) % 360;
    show();
  };
  show();
}

/** Called by Streamlit on every run of the script. @param {any} component */
export default async function ({ parentElement, data }) {
  const { figure, text, readings, prefix, w, visit } = JSON.parse(data);
  const base = location.pathname.replace(/[/]?$/, `/${prefix}/`);
  const load = (/** @type {string} */ path) => import(new URL(base + path, location.origin).href);
  const { setLook } = await load("canvas/core/store.js");
  const Plotly = await (await load("canvas/plot/chart.js")).plotly();
  if (visit !== handle.visit) handle = { ...START, visit };
  const plot = parentElement.querySelector(".lesson-plot");
  const caption = parentElement.querySelector("figcaption");
  plot.ariaLabel = caption.textContent = text;
  plot.style.height = `${figure.layout.height}px`;
  plot.redraw = async () => {
    if (plot.clientWidth < NARROWEST) return;
    // Plotly writes ranges that suit one width into what it is given, and the width may change.
    const { data: traces, layout } = structuredClone(figure);
    await Plotly.react(plot, traces, { ...layout, width: plot.clientWidth }, CONFIG);
    if (readings)
      makeDraggable(Plotly, plot, caption, readings, (V) => setLook({ figure: { w, V } }));
    plot.dataset.drawn = true;
  };
  if (plot.observer) return plot.redraw();
  plot.observer = new ResizeObserver(() => plot.redraw());
  plot.observer.observe(plot);
}
