/** One method's panel: its heading and its plot. */

import { paintCloud, paintEdges } from "./cloud.js";
import { createPin } from "../controls/compare.js";
import { button, el, fillSelect, formatNumber, pen, press, write } from "../core/dom.js";
import { hasEcho, paintEcho } from "./echo.js";
import { ink } from "./markers.js";
import { listenToKeys, listenToPointer } from "./pointer.js";
import { send } from "../core/queue.js";
import { paintRegions } from "./regions.js";
import { on, set, store } from "../core/store.js";

/** @param {number[] | null} rho One value, or one for each class. */
function describeRho(rho) {
  if (!rho) return "";
  const [low, high] = [Math.min(...rho), Math.max(...rho)].map((value) => formatNumber(value));
  return low === high ? `ρ ${low}` : `ρ ${low} … ${high}`;
}

/** @param {HTMLCanvasElement} canvas @returns {CanvasRenderingContext2D} Cleared, in CSS pixels. */
function blank(canvas) {
  const [width, height] = store.look.size.map((side) => Math.round(side * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = pen(canvas);
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, width, height);
  return context;
}

/** @param {number} index */
export function createPanel(index) {
  // Regions and points are kept out of sight, so that an echo repaints neither, and the browser has
  // only one opaque layer to composite.
  const [regions, cloud] = ["regions", "cloud"].map((name) =>
    el(`canvas.${name}`, { hidden: true }),
  );
  const screen = el("canvas", { width: 0 });
  screen.getContext("2d", { alpha: false });
  const message = el("p.panel-message");
  const plot = el(
    "div.plot",
    { tabIndex: 0, role: "application" },
    screen,
    regions,
    cloud,
    message,
  );
  const method = el("select.method", {
    "aria-label": `Method in panel ${index + 1}`,
    onchange() {
      send({
        op: "settings",
        values: { panels: store.state.settings.panels.with(index, method.value) },
      });
    },
  });
  const error = el("span.error", {
    title: "The share of unlabelled points that differ from their true class",
  });
  const accuracy = el("span.accuracy", {
    title: "Estimated by hiding some of your labels, and seeing how many the method recovers",
  });
  /** @type {number | undefined} The revision that the estimate is of. */
  let estimated;
  on("accuracy", ({ panel, share, revision }) => {
    if (panel !== index) return;
    estimated = revision;
    accuracy.textContent = share === null ? "" : `about ${Math.round(100 * share)}% right`;
  });
  on("picture", () => store.picture.revision === estimated || (accuracy.textContent = ""));
  const rho = el("span.rho", { title: "The multiplier ρ of the constraint ‖H‖ = τ" });
  const toggle = () => set({ enlarged: store.enlarged === index ? null : index });
  const enlarge = button("Enlarge", "Fill the stage with this panel, or go back to four", toggle, {
    glyph: "enlarge",
    bare: true,
  });
  const { pin, difference } = createPin(index);
  const actions = el("div.row.actions", {}, pin, enlarge);
  const root = el(
    "section.card.panel",
    {},
    el("div.panel-head", {}, method, difference, error, accuracy, rho, actions),
    plot,
  );
  listenToPointer(plot);
  listenToKeys(plot);

  on("catalogue", () =>
    fillSelect(
      method,
      Object.keys(store.catalogue.methods).map((name) => [name, name]),
    ),
  );
  on("enlarged", () => {
    root.hidden = store.enlarged !== null && store.enlarged !== index;
    press(enlarge, store.enlarged === index);
  });

  /** @type {Picture} The last picture that this panel was part of. Others may be ahead of it. */
  let own;
  /** @type {unknown[]} What the layers were painted from. */
  let painted = [];
  let echoing = false;
  on("picture", () => {
    const { behind, panels } = store.picture;
    if (!behind.includes(index) || panels[index] !== own?.panels[index]) own = store.picture;
  });

  /** @param {Panel} panel */
  function describe(panel) {
    root.dataset.testid = `panel-${panel.name}`;
    if (method.value !== panel.name) method.value = panel.name;
    method.title = store.catalogue.methods[panel.name];
    write(error, panel.error === null ? "" : `error ${(100 * panel.error).toFixed(1)}%`);
    write(rho, describeRho(panel.rho));
    const { projection, features } = store.state;
    const projected = `Solved in ${features} dimensions. Shading only spreads the points' results.`;
    const captioned = projection && features > 2 && index === (store.enlarged ?? 3);
    write(message, panel.message ?? (captioned ? projected : ""));
    plot.ariaLabel = `${panel.name}'s regions. Arrow keys move a cursor, and Enter uses the tool there.`;
  }

  /** @param {string} sight Names the view, the size and the theme. */
  function paint(sight) {
    const panel = own.panels[index];
    const behind = store.picture.behind.includes(index);
    root.ariaBusy = String(behind);
    if (!behind && own.revision !== undefined) root.dataset.revision = String(own.revision);
    if (panel !== painted[0]) describe(panel);
    if (root.hidden) return;
    const { points, labels, edges, unknown, conflicts } = own;
    const parts = [panel, sight, points, labels, edges, JSON.stringify([unknown, conflicts])];
    const stale = parts.some((part, place) => part !== painted[place]);
    if (stale) {
      const context = blank(regions);
      paintRegions(context, panel, own);
      paintEdges(context, panel, own);
      paintCloud(blank(cloud), panel, own);
      painted = parts;
    }
    if (stale || echoing || hasEcho(own)) {
      const context = blank(screen);
      context.fillStyle = ink().paper;
      context.fillRect(0, 0, screen.width, screen.height);
      /** @type {Position} */
      const size = [screen.width / devicePixelRatio, screen.height / devicePixelRatio];
      for (const layer of [regions, cloud]) context.drawImage(layer, 0, 0, ...size);
      paintEcho(context, plot.matches(":focus-visible"), own);
    }
    echoing = hasEcho(own);
  }

  return { root, plot, paint };
}
