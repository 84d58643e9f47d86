/** The gallery of data sets, with the size and noise of the generated one. */

import { all, button, el, icon, pen, press } from "../core/dom.js";
import { styleOf } from "../plot/markers.js";
import { menu } from "./popover.js";
import { caughtUp, send } from "../core/queue.js";
import { slider } from "./slider.js";
import { on, set, store } from "../core/store.js";

const THUMBNAIL = [168, 120];

/** @param {{points: Float32Array, truth: Uint8Array}} cloud @returns {HTMLCanvasElement} */
function thumbnail({ points, truth }) {
  const [width, height] = THUMBNAIL;
  const canvas = el("canvas", { width, height });
  const context = pen(canvas);
  const [xs, ys] = [0, 1].map((axis) => points.filter((_, index) => index % 2 === axis));
  const [left, right, bottom, top] = [
    Math.min(...xs),
    Math.max(...xs),
    Math.min(...ys),
    Math.max(...ys),
  ];
  const zoom = 0.88 * Math.min(width / (right - left), height / (top - bottom));
  truth.forEach((id, row) => {
    context.fillStyle = styleOf(id).colour;
    context.beginPath();
    context.arc(
      width / 2 + (xs[row] - (left + right) / 2) * zoom,
      height / 2 - (ys[row] - (bottom + top) / 2) * zoom,
      2.2,
      0,
      7,
    );
    context.fill();
  });
  return canvas;
}

/** @returns {HTMLElement} */
export function createGallery() {
  const tiles = el("div.tiles");
  const examples = el("div.row.wrap");
  /** @param {object} changes @param {string} [gesture] */
  const regenerate = (changes, gesture) =>
    send({ op: "generate", ...store.state.recipe, ...changes }, gesture);
  const size = slider(
    "Points",
    "How many points to generate",
    { low: 10, high: 100000, log: true, whole: true },
    (value, gesture) => regenerate({ size: value }, gesture),
  );
  const noise = slider(
    "Noise",
    "How far points stray from the shape",
    { low: 0, high: 1 },
    (value, gesture) => regenerate({ noise: value }, gesture),
  );
  const redraw = button(
    "New draw",
    "Generate the same shape with other random points",
    () => regenerate({ seed: (store.state.recipe?.seed ?? 0) + 1 }),
    { kind: "outlined" },
  );
  const recipe = el("div.recipe", {}, size.root, noise.root, redraw);
  const { root, opener, content } = menu(
    "Data sets",
    "Pick a generated or a real data set, or a blank canvas",
    { glyph: "grid", kind: "outlined" },
    tiles,
    recipe,
    examples,
  );
  content.classList.add("vl-gallery");

  /** @param {Edit} edit */
  function open(edit) {
    send(edit);
    content.hidePopover();
  }

  on("catalogue", () => {
    const blank = button(
      "Blank canvas",
      "Start from nothing, and draw",
      () => {
        open({ op: "blank" });
        set({ tool: "draw" });
      },
      { kind: "tile" },
    );
    blank.prepend(el("div.blank", {}, icon("draw")));
    const generated = store.catalogue.generators.map((generator) => {
      const generate = () =>
        send({ op: "generate", name: generator.name, size: store.state.recipe?.size ?? 300 });
      const tile = button(generator.title, `Generate ${generator.title}`, generate, {
        kind: "tile",
      });
      tile.dataset.name = generator.name;
      tile.prepend(thumbnail(generator));
      return tile;
    });
    tiles.replaceChildren(blank, ...generated);
    examples.replaceChildren(
      el("span.muted", {}, "Real data"),
      ...Object.entries(store.catalogue.examples).map(([name, title]) =>
        button(
          title,
          "Solved in all its dimensions and shown in two",
          () => open({ op: "example", name }),
          { kind: "outlined" },
        ),
      ),
    );
  });

  on("state", () => {
    const { recipe: made, title, points } = store.state;
    opener.title = `${title}, ${points.toLocaleString("en")} points. Click to pick another data set.`;
    recipe.hidden = !made;
    for (const tile of all(tiles, "[data-name]")) press(tile, tile.dataset.name === made?.name);
    if (!made || !caughtUp()) return;
    size.show(made.size);
    noise.show(made.noise, {
      low: 0,
      high: store.catalogue.generators.find(({ name }) => name === made.name)?.maxNoise ?? 1,
    });
  });
  return root;
}
