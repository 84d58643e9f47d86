/** The hovered point's responses in every method. */

import { el, formatNumber } from "../core/dom.js";
import { imageOf } from "./image.js";
import { swatch } from "./markers.js";
import { placeAt } from "../controls/popover.js";
import { editsAfter } from "../core/queue.js";
import { classOf, on, store } from "../core/store.js";
import { toPixels } from "./view.js";

/** @param {Inspection} point @returns {HTMLElement} */
function table({ columns, methods }) {
  const classes = columns.flatMap((id) => classOf(id) ?? []);
  const heads = classes.map((item) => el("th", {}, swatch(item), el("span.name", {}, item.name)));
  const rows = methods.map(({ name, responses, winners }) => {
    const cells = classes.map(({ id }) => {
      if (!responses[id]) return el("td", {}, "–");
      const [share, response] = responses[id];
      const percent = share === null ? "…" : `${Math.round(100 * share)}%`;
      const parts = [percent, el("small", {}, formatNumber(response, 4))];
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
  on("look", () => (root.hidden = true));
  addEventListener("scroll", () => (root.hidden = true), true);
  on("hover", (point) => {
    if (!point || !store.hoveredIn || String(point.at) !== String(store.hovered)) return;
    // An answer from before the last edit is dropped: the next picture asks again.
    const { revision, acknowledged } = store.picture;
    if (point.revision !== revision || editsAfter(acknowledged).length) return;
    if (document.querySelector(".vl-popover:popover-open")) return;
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
