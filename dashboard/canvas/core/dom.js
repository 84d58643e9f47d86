/** Small builders for the page. Text always goes in as text, never as markup. */

const ICONS = {
  label: "M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16zm0 6a2 2 0 1 0 0 4 2 2 0 0 0 0-4z",
  draw: "M4 20l1-4L16 5l3 3L8 19zM14 7l3 3",
  erase: "M9 19l-5-5 9-9 7 7-7 7zM9 9l7 7M9 19h11",
  move: "M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3",
  select:
    "M7 16.5C4.6 15.4 3 13.5 3 11.5 3 7.9 7 5 12 5s9 2.9 9 6.5S17 18 12 18M7 16.5a2 2 0 1 0 4 0 2 2 0 0 0-4 0zM8 18.5c0 1.5-1 2.5-2.5 3",
  undo: "M8 5L4 9l4 4M4 9h10a5 5 0 0 1 0 10h-4",
  redo: "M16 5l4 4-4 4M20 9H10a5 5 0 0 0 0 10h4",
  enlarge: "M14 4h6v6M20 4l-6 6M10 20H4v-6M4 20l6-6",
  fit: "M4 9V4h5M20 9V4h-5M4 15v5h5M20 15v5h-5",
  close: "M6 6l12 12M18 6L6 18",
  clock: "M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16zM12 8v4l3 2",
  plus: "M12 5v14M5 12h14",
  down: "M7 10l5 5 5-5",
  more: "M12 6v.5M12 12v.5M12 18v.5",
  eye: "M2 12s4-7 10-7 10 7 10 7-4 7-10 7S2 12 2 12zm10-3a3 3 0 1 0 0 6 3 3 0 0 0 0-6z",
  grid: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z",
  tune: "M4 7h9M17 7h3M4 17h3M11 17h9M15 4v6M9 14v6",
  compare: "M4 5h6v14H4zM14 5h6v14h-6z",
  pin: "M9 4h6v6l3 4H6l3-4zM8 4h8M12 14v7",
  play: "M8 5l11 7-11 7z",
  pause: "M7 5h3v14H7zM14 5h3v14h-3z",
  spark: "M12 3l2.2 6.8L21 12l-6.8 2.2L12 21l-2.2-6.8L3 12l6.8-2.2z",
};

/**
 * @template {string} Spec
 * @param {Spec} spec A tag and class names, as in `div.row.wide`. Classes get the `vl-` prefix.
 * @param {Record<string, any>} [properties] Names with a dash, and `role`, are set as attributes.
 * @param {...(Node | string | null | false | undefined)} children
 * @returns {Built<Spec>}
 */
export function el(spec, properties = {}, ...children) {
  const [tag, ...classes] = spec.split(".");
  /** @type {any} */
  const node = document.createElement(tag);
  node.classList.add(...classes.map((name) => `vl-${name}`));
  for (const [name, value] of Object.entries(properties)) {
    if (name.includes("-") || name === "role") node.setAttribute(name, value);
    else node[name] = value;
  }
  node.append(...children.filter(Boolean));
  return node;
}

/** @param {Element} root @param {string} selector @returns {HTMLElement[]} */
export function all(root, selector) {
  return /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);
}

/**
 * Replace a node's children. If one had the keyboard's focus, its successor gets it: the control
 * with the same `data-key`, or else the one in its place.
 * @param {HTMLElement} root @param {...(Node | string)} children
 */
export function refill(root, ...children) {
  const before = all(root, "button, input");
  const place = before.findIndex((node) => node === document.activeElement);
  root.replaceChildren(...children);
  if (place < 0) return;
  const [after, { key }] = [all(root, "button, input"), before[place].dataset];
  const heirs = [after.find((node) => key && node.dataset.key === key), after[place], ...after];
  heirs.find((node) => node?.checkVisibility())?.focus({ preventScroll: true });
}

/** @param {HTMLCanvasElement | OffscreenCanvas} canvas @returns {CanvasRenderingContext2D} */
export function pen(canvas) {
  return /** @type {any} */ (canvas.getContext("2d"));
}

/** @type {Map<string, ImageData>} */
const images = new Map();

/**
 * A clear image that serves until the next call with this name. Making one for each frame of a
 * drag would set off the garbage collector.
 * @param {string} name @param {number} width @param {number} height
 */
export function clearImage(name, width, height) {
  let image = images.get(name);
  if (image?.width === width && image.height === height) image.data.fill(0);
  else images.set(name, (image = new ImageData(width, height)));
  return image;
}

/** @param {string} outline An SVG path in a 24 × 24 box. @param {string} className */
export function svg(outline, className) {
  const [root, path] = ["svg", "path"].map((tag) =>
    document.createElementNS("http://www.w3.org/2000/svg", tag),
  );
  root.setAttribute("viewBox", "0 0 24 24");
  root.setAttribute("aria-hidden", "true");
  root.classList.add(className);
  path.setAttribute("d", outline);
  root.append(path);
  return root;
}

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  return svg(ICONS[name], "vl-icon");
}

/**
 * @param {string} name Shown, unless the button is `bare`, and read by screen readers.
 * @param {string} help One line, shown on hover.
 * @param {(event: MouseEvent) => void} onclick
 * @param {{glyph?: keyof typeof ICONS, bare?: boolean, kind?: string}} [options]
 * @returns {HTMLButtonElement}
 */
export function button(name, help, onclick, { glyph, bare, kind = "plain" } = {}) {
  const properties = { type: "button", title: help, "aria-label": name, onclick };
  return el(
    `button.button.${kind}`,
    properties,
    glyph && icon(glyph),
    !bare && el("span", {}, name),
  );
}

/**
 * Set a node's text, unless it has it: even the same text would lay the page out again.
 * @param {Node} node @param {string} text
 */
export function write(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** @param {Element} node @param {boolean} pressed */
export function press(node, pressed) {
  if (node.ariaPressed !== String(pressed)) node.setAttribute("aria-pressed", String(pressed));
}

/**
 * A row of buttons of which one is pressed.
 * @template {string} Value
 * @param {string} name
 * @param {[value: Value, name: string, help: string, glyph?: any][]} options
 * @param {(value: Value) => void} choose
 * @returns {{root: HTMLElement, buttons: HTMLButtonElement[], show: (value: string) => void}}
 */
export function segmented(name, options, choose) {
  const buttons = options.map(([value, text, help, glyph]) =>
    button(text, help, () => choose(value), { glyph }),
  );
  return {
    root: el("div.segmented", { role: "group", "aria-label": name }, ...buttons),
    buttons,
    show: (value) => buttons.forEach((node, index) => press(node, options[index][0] === value)),
  };
}

/** @param {HTMLSelectElement} select @param {any[][]} options Values and their names. */
export function fillSelect(select, options) {
  const chosen = select.value;
  select.replaceChildren(...options.map(([value, name]) => new Option(name, value)));
  if (options.some(([value]) => String(value) === chosen)) select.value = chosen;
}

/**
 * @param {string} name @param {string} help @param {(checked: boolean) => void} change
 * @returns {{root: HTMLElement, input: HTMLInputElement}}
 */
export function checkbox(name, help, change) {
  const input = el("input", { type: "checkbox", onchange: () => change(input.checked) });
  return { root: el("label.check", { title: help }, input, name), input };
}

const GROUPED = new Intl.NumberFormat("en", { maximumFractionDigits: 6 });

/** @param {number} value @param {number} [digits] @returns {string} With a real minus sign. */
export function formatNumber(value, digits = 3) {
  const size = Math.abs(value);
  const text =
    size !== 0 && (size < 1e-3 || size >= 1e6)
      ? value.toExponential(digits - 2).replace("e+", "e")
      : GROUPED.format(Number(value.toPrecision(digits)));
  return text.replaceAll("-", "−");
}
