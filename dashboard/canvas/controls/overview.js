/** With many classes, P is a small heat map, and its cells show the selected class's row. */

import { el, pen } from "../core/dom.js";
import { setLook, store, watch } from "../core/store.js";

/** Past this many classes, the numbers of the whole matrix would not be legible. */
const MOST_ROWS = 8;
const [RESEMBLE, DIFFER, DIAGONAL] = ["#2aa3b0", "#e0703a", "#8b92a3"];

/** @returns {number | null} The id of the one class whose row is shown, if not all are. */
export function onlyRow() {
  const { classes } = store.state;
  if (classes.length <= MOST_ROWS) return null;
  return (classes.find(({ id }) => id === store.look.focus) ?? classes[0]).id;
}

/** @returns {HTMLElement} */
export function createOverview() {
  const canvas = el("canvas.overview", {
    role: "img",
    "aria-label": "All of P. The cells beside it show the selected class's row.",
    title: "All of P. Click a row, or select a class, to edit its relations.",
    onclick(/** @type {MouseEvent} */ { offsetY }) {
      const { classes } = store.state;
      const chosen = classes[Math.floor((offsetY / canvas.clientHeight) * classes.length)];
      if (chosen) setLook({ focus: chosen.id });
    },
  });
  watch(
    ({ P, classes }) => ({ P, chosen: classes.findIndex(({ id }) => id === onlyRow()) }),
    ({ P, chosen }) => {
      canvas.hidden = chosen < 0;
      if (chosen < 0) return;
      const side = Math.ceil(200 / P.length);
      canvas.width = canvas.height = side * P.length;
      const context = pen(canvas);
      P.forEach((row, i) =>
        row.forEach((value, j) => {
          if (!value) return;
          context.globalAlpha = Math.min(1, 0.3 + Math.abs(value));
          context.fillStyle = i === j ? DIAGONAL : value < 0 ? RESEMBLE : DIFFER;
          context.fillRect(j * side, i * side, side, side);
        }),
      );
      Object.assign(context, { globalAlpha: 1, strokeStyle: "#5f6cf0", lineWidth: 2 });
      context.strokeRect(1, chosen * side - 1, canvas.width - 2, side + 2);
    },
    "state look",
  );
  return canvas;
}
