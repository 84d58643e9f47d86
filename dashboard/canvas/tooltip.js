/** The hovered point's responses in every method. */

import { el, formatNumber } from "./dom.js";
import { imageOf } from "./image.js";
import { swatch } from "./markers.js";
import { placeAt } from "./popover.js";
import { classOf, on, store } from "./store.js";
import { toPixels } from "./view.js";

/** @param {any} point See `describe_point` in `live/inspection.py`. @returns {HTMLElement} */
function table({ columns, methods }) {
  const classes = columns.map(classOf).filter(Boolean);
  const heads = classes.map((item) => el("th", {}, swatch(item), el("span.name", {}, item.name)));
  const rows = methods.map(({ name, responses, winners }) => {
    const cells = classes.map(({ id }) => {
      if (!responses[id]) return el("td", {}, "–");
      const [share, response] = responses[id];
      const parts = [`${Math.round(100 * share)}%`, el("small", {}, formatNumber(response, 4))];
      return el(winners.includes(id) ? "td.winner" : "td", {}, ...parts);
    });
    return el("tr", {}, el("th", {}, name), ...cells);
  });
  return el(
    "table",
    {},
    el("caption", {}, "Probability, and below it the response"),
    el("tr", {}, el("td"), ...heads),
    ...rows,
  );
}

/** @returns {HTMLElement} */
export function createTooltip() {
  const root = el("div.tooltip", { hidden: true, role: "status" });
  on("hovered edit", () => (root.hidden = true));
  addEventListener("click", () => (root.hidden = true));
  on("hover", (point) => {
    if (!point || !store.hoveredIn || String(point.at) !== String(store.hovered)) return;
    root.replaceChildren(
      el("div.row", {}, point.image && imageOf(point.image), el("p", {}, point.facts.join(" · "))),
      point.methods.length ? table(point) : "",
    );
    root.hidden = false;
    const [box, [x, y]] = [store.hoveredIn.getBoundingClientRect(), toPixels(point.at)];
    const above = box.top + y + root.offsetHeight + 30 > innerHeight;
    placeAt(root, box.left + x + 16, box.top + y + (above ? -root.offsetHeight - 16 : 16));
  });
  return root;
}
