/** Discover's one large plot. It shares the panels' view, pointer and markers. */

import { el, pen } from "../core/dom.js";
import { send } from "../core/queue.js";
import { emit, on, setLook, store } from "../core/store.js";
import { paintLabel, pointRadius } from "../plot/cloud.js";
import { LASSO, paintSelection, select } from "../plot/lasso.js";
import { drawMarker, drawRing, ink } from "../plot/markers.js";
import { listenToKeys, listenToPointer } from "../plot/pointer.js";
import { stamp, stampPoints } from "../plot/stamps.js";
import { TOOLS as PANEL_TOOLS } from "../plot/tools.js";
import { frame, moveView, nearest, pointAt, toPixels, toScene } from "../plot/view.js";
import { ask, inquiry, told } from "./inquiry.js";
import { createLegend, shades } from "./legend.js";
import { paintOutlines, placePins } from "./outlines.js";
import { createRowCard } from "./row.js";

/** Past this many, labels and listed rows are no longer ringed one by one. */
const MANY = 250;
const FADED = 0.16;

/** The map may place a row elsewhere than the scene does, so its tools name rows by index. */
const TOOLS = {
  ...PANEL_TOOLS,
  label: {
    /** @param {Position} at @param {number} reach */
    click(at, reach) {
      const { points, labels, among } = store.picture;
      const row = nearest(points, toScene(at), reach);
      const again =
        !store.state.multilabel && labels.ids[labels.rows.indexOf(row)] === store.look.focus;
      if (row >= 0)
        send({ op: "label_rows", rows: [row], among, class_id: again ? null : store.look.focus });
    },
    drag: () => moveView,
  },
  select: {
    /** @param {Position} at @param {number} reach */
    click(at, reach) {
      const row = nearest(store.picture.points, toScene(at), reach);
      if (row < 0) select([]);
      ask({ row: row < 0 ? null : row });
    },
    drag: LASSO.drag,
  },
};

/** @param {HTMLCanvasElement} canvas @returns {CanvasRenderingContext2D} Cleared, in CSS pixels. */
function blank(canvas) {
  [canvas.width, canvas.height] = store.look.size.map((side) =>
    Math.round(side * devicePixelRatio),
  );
  pen(canvas).scale(devicePixelRatio, devicePixelRatio);
  return pen(canvas);
}

/** @param {CanvasRenderingContext2D} context */
function paintPoints(context) {
  const { points, labels, unknown, colouring } = store.picture;
  const { canvas } = context;
  const [radius, ramp] = [pointRadius(), colouring.ends && shades()];
  const lit = new Uint8Array(points.length / 2).fill(told.lit ? 0 : 1);
  for (const row of told.lit ?? []) lit[row] = 1;

  /** @param {number} code @param {number} alpha */
  function marker(code, alpha) {
    const [shade, hollow] = [ramp?.[code], colouring.key === "class" && unknown.includes(code)];
    return stamp(
      `map ${shade ?? code} ${hollow} ${alpha} ${store.dark}`,
      radius,
      canvas,
      (pen, at) => {
        pen.globalAlpha = alpha;
        if (shade) drawRing(pen, at, radius * 0.8, shade, { width: radius * 0.4, fill: shade });
        else drawMarker(pen, at, radius, code, { hollow });
      },
    );
  }
  /** @type {ReturnType<typeof stamp>[]} */
  const markers = [];
  const image = new ImageData(canvas.width, canvas.height);
  // On a ramp the upper half goes on top, so that a few high values are not buried.
  for (const upper of ramp ? [false, true] : [null])
    stampPoints(image, points, (row) => {
      const code = colouring.codes[row];
      if (ramp && upper !== (code >= ramp.length / 2 && code < ramp.length)) return null;
      return (markers[2 * code + lit[row]] ??= marker(code, lit[row] ? 1 : FADED));
    });
  context.putImageData(image, 0, 0);

  if (labels.rows.length <= MANY && colouring.key === "class")
    labels.rows.forEach((row, index) => {
      context.globalAlpha = lit[row] ? 1 : 2 * FADED;
      paintLabel(context, pointAt(row), labels.ids[index], labels.negative[index]);
    });
  context.globalAlpha = 1;
  if (told.lit && told.lit.length <= MANY / 5 && !store.selection)
    for (const row of told.lit) drawRing(context, toPixels(pointAt(row)), 10, ink().accent);
}

/** What follows the pointer. @param {CanvasRenderingContext2D} context @param {boolean} aiming */
function paintMarks(context, aiming) {
  // Once the other rows have faded, the selected ones need no rings.
  if (store.lasso || told.lit?.length !== store.selection?.length)
    paintSelection(context, pointRadius());
  // By its row, since the map may have moved since the pointer did.
  if (store.hoveredRow !== null)
    drawRing(context, toPixels(pointAt(store.hoveredRow)), 8, ink().text);
  if (aiming && store.cursor)
    drawRing(context, toPixels(store.cursor), 5, ink().text, { dash: [2, 2] });
  if (inquiry.row === null) return;
  const at = toPixels(pointAt(inquiry.row));
  drawRing(context, at, 13, ink().paper, { width: 6 });
  drawRing(context, at, 13, ink().alert, { width: 2.5 });
}

/** @returns {HTMLElement} */
export function createMap() {
  const layers = Array.from({ length: 4 }, () => el("canvas"));
  const [washes, cloud, outlines, marks] = layers;
  const pins = el("div.pins");
  const name = "The map. Arrow keys move a cursor, and Enter uses the tool there.";
  const plot = el(
    "div.plot",
    { tabIndex: 0, role: "application", "aria-label": name },
    ...layers,
    pins,
  );
  listenToPointer(plot, TOOLS);
  listenToKeys(plot, TOOLS);

  /** What each layer was last painted from. @type {Map<HTMLCanvasElement, unknown[]>} */
  const painted = new Map();
  let scheduled = false;

  /** @param {HTMLCanvasElement} layer @param {unknown[]} from */
  function stale(layer, ...from) {
    const before = painted.get(layer);
    painted.set(layer, from);
    return from.some((part, index) => part !== before?.[index]);
  }

  function paint() {
    scheduled = false;
    plot.inert = !store.picture?.map;
    if (plot.inert || !store.look.discover) return;
    const { points, labels, colouring, unknown } = store.picture;
    const sight = JSON.stringify([frame(), store.look.size, store.dark, devicePixelRatio, unknown]);
    if (
      stale(outlines, points, sight, told.findings, told.subject?.key, inquiry.tab, store.selection)
    )
      paintOutlines(blank(washes), blank(outlines), pointRadius());
    if (stale(cloud, points, sight, labels, colouring, told.lit)) paintPoints(blank(cloud));
    paintMarks(blank(marks), plot.matches(":focus-visible"));
    placePins(pins);
    emit("painted");
  }
  on("picture look cursor hovered dark findings subject lit selection lasso", () => {
    if (!scheduled && store.look.discover) requestAnimationFrame(paint);
    scheduled ||= Boolean(store.look.discover);
  });
  on("tool", () => (plot.dataset.tool = store.tool));
  new ResizeObserver(() => {
    const { clientWidth, clientHeight } = plot;
    if (Math.min(clientWidth, clientHeight) >= 20) setLook({ size: [clientWidth, clientHeight] });
  }).observe(plot);
  return el(
    "section.card.map",
    { "data-testid": "map", "aria-label": "Map" },
    createLegend(),
    plot,
    createRowCard(),
  );
}
