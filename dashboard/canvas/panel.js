/** One method's panel: its heading and its plot. */

import { paintCloud, paintEdges } from "./cloud.js";
import { button, el, fillSelect, formatNumber, press } from "./dom.js";
import { hasEcho, paintEcho } from "./echo.js";
import { ink } from "./markers.js";
import { listenToKeys, listenToPointer } from "./pointer.js";
import { send } from "./queue.js";
import { paintRegions } from "./regions.js";
import { on, set, store } from "./store.js";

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
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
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
  const rho = el("span.rho", { title: "The multiplier ρ of the constraint ‖H‖ = τ" });
  const toggle = () => set({ enlarged: store.enlarged === index ? null : index });
  const enlarge = button("Enlarge", "Fill the stage with this panel, or go back to four", toggle, {
    glyph: "enlarge",
    bare: true,
  });
  const root = el(
    "section.card.panel",
    {},
    el("div.panel-head", {}, method, error, rho, enlarge),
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

  /** @type {any} */
  let painted = null;
  let echoing = false;

  /** @param {any} panel */
  function describe(panel) {
    root.dataset.testid = `panel-${panel.name}`;
    method.value = panel.name;
    method.title = store.catalogue.methods[panel.name];
    error.textContent = panel.error === null ? "" : `error ${(100 * panel.error).toFixed(1)}%`;
    rho.textContent = describeRho(panel.rho);
    const { projection, features } = store.state;
    const projected = `Solved in ${features} dimensions. Shading only spreads the points' results.`;
    const captioned = projection && features > 2 && index === (store.enlarged ?? 3);
    message.textContent = panel.message ?? (captioned ? projected : "");
    plot.ariaLabel = `${panel.name}'s regions. Arrow keys move a cursor, and Enter uses the tool there.`;
  }

  /** @param {boolean} everything Whether something that all panels share has changed. */
  function paint(everything) {
    const panel = store.picture.panels[index];
    if (panel !== painted) describe(panel);
    if (root.hidden) return;
    const stale = everything || panel !== painted;
    if (stale) {
      const context = blank(regions);
      paintRegions(context, panel);
      paintEdges(context);
      paintCloud(blank(cloud), panel);
      painted = panel;
    }
    if (stale || echoing || hasEcho()) {
      const context = blank(screen);
      context.fillStyle = ink().paper;
      context.fillRect(0, 0, screen.width, screen.height);
      const size = [screen.width / devicePixelRatio, screen.height / devicePixelRatio];
      for (const layer of [regions, cloud]) context.drawImage(layer, 0, 0, ...size);
      paintEcho(context, plot.matches(":focus-visible"));
    }
    echoing = hasEcho();
  }

  return { root, plot, paint };
}
