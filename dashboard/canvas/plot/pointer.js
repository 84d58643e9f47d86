/** Turns the mouse, touches and keys on a panel into clicks, drags, pinches and hovers. */

import { set, store } from "../core/store.js";
import { TOOLS } from "./tools.js";
import { moveView, nearest, pointAt, toPixels, toScene } from "./view.js";

const REACH = { mouse: 14, touch: 24 };
/** A pointer that strays less than this many pixels has clicked, not dragged. */
const SLOP = { mouse: 4, touch: 9 };
/** A finger that rests this long inspects the point under it, and uses no tool. */
const PRESS_MS = 450;
const NOTHING = () => {};
/** @type {Record<string, Position>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {Position} a @param {Position} b */
const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
/** @param {Position} a @param {Position} b @returns {Position} */
const midpoint = (a, b) => [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];

/** @param {HTMLElement} plot @param {number} row The point to inspect, or −1 for none. */
export function hover(plot, row) {
  const [hovered, hoveredRow] = row < 0 ? [null, null] : [pointAt(row), row];
  if (hoveredRow === store.hoveredRow && String(hovered) === String(store.hovered)) return;
  set({ hoveredRow, hoveredIn: plot, hovered });
  set({ cursor: store.cursor });
}

/** @param {HTMLElement} plot @param {Position | null} at @param {boolean} [hovering] */
function aim(plot, at, hovering = true) {
  const cursor = at && toScene(at);
  const inspecting = cursor && hovering && store.tool !== "draw" && store.tool !== "erase";
  hover(plot, inspecting ? nearest(store.picture.points, cursor, REACH.mouse) : -1);
  set({ cursor });
}

/** @param {HTMLElement} plot */
export function listenToPointer(plot, tools = TOOLS) {
  /** @type {Map<number, Position>} */
  const touching = new Map();
  /** @type {import("./tools.js").Drag | null} */
  let drag = null;
  let pressing = 0;

  /** @param {Position} at */
  function inspect(at) {
    const cursor = toScene(at);
    drag = NOTHING;
    hover(plot, nearest(store.picture.points, cursor, REACH.touch));
    set({ cursor });
  }

  /** @param {MouseEvent} event @returns {Position} */
  function position(event) {
    const box = plot.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  }
  const kind = (/** @type {PointerEvent} */ event) =>
    event.pointerType === "touch" ? "touch" : "mouse";

  plot.onpointerdown = (event) => {
    if (!store.picture || event.button > 1) return;
    plot.setPointerCapture(event.pointerId);
    touching.set(event.pointerId, position(event));
    drag = touching.size > 1 || event.button === 1 || event.shiftKey ? moveView : null;
    clearTimeout(pressing);
    if (kind(event) === "mouse") return;
    const at = position(event);
    pressing = setTimeout(() => touching.size === 1 && !drag && inspect(at), PRESS_MS);
  };
  plot.onpointermove = (event) => {
    if (!store.picture) return;
    const [from, to] = [touching.get(event.pointerId), position(event)];
    if (from && (drag || distance(from, to) >= SLOP[kind(event)])) {
      const other = [...touching].find(([id]) => id !== event.pointerId)?.[1];
      if (other) {
        moveView(
          midpoint(from, other),
          midpoint(to, other),
          distance(to, other) / distance(from, other) || 1,
        );
      } else {
        if (kind(event) === "touch" && getComputedStyle(plot).touchAction !== "none") {
          drag ??= NOTHING;
        }
        drag ??= tools[store.tool].drag(from, REACH[kind(event)]);
        drag(from, to);
      }
      touching.set(event.pointerId, to);
    }
    if (kind(event) === "mouse") aim(plot, to, !from);
  };
  plot.onpointerup = (event) => {
    const at = touching.get(event.pointerId);
    if (at && !drag && kind(event) === "touch" && store.tool === "move") inspect(at);
    if (at && !drag) tools[store.tool].click(at, REACH[kind(event)]);
    touching.delete(event.pointerId);
  };
  plot.onpointercancel = (event) => touching.delete(event.pointerId);
  // A finger leaves as it lifts, and what it has inspected stays until the next touch.
  plot.onpointerleave = (event) => void (kind(event) === "mouse" && aim(plot, null));
  plot.onblur = () => aim(plot, null);
  plot.oncontextmenu = () => !touching.size;
  addEventListener("pointerdown", (event) => kind(event) === "touch" && aim(plot, null), true);
  plot.onwheel = (event) => {
    event.preventDefault();
    const steps = Math.max(-120, Math.min(120, event.deltaY * (event.deltaMode ? 30 : 1)));
    if (store.picture)
      moveView(
        position(event),
        position(event),
        Math.exp(-steps * (event.ctrlKey ? 0.008 : 0.002)),
      );
  };
}

/**
 * Arrows move a cursor, and Enter or Space uses the tool there. With Shift, arrows drag.
 * @param {HTMLElement} plot
 */
export function listenToKeys(plot, tools = TOOLS) {
  /** @type {import("./tools.js").Drag | null} */
  let drag = null;
  plot.onkeyup = (event) => {
    if (!event.shiftKey) drag = null;
  };
  plot.onkeydown = (event) => {
    const [width, height] = store.look.size;
    /** @type {Position} */
    const from = store.cursor ? toPixels(store.cursor) : [width / 2, height / 2];
    const step = ARROWS[event.key];
    if (step) {
      /** @type {Position} */
      const to = [
        Math.min(width, Math.max(0, from[0] + 10 * step[0])),
        Math.min(height, Math.max(0, from[1] + 10 * step[1])),
      ];
      drag = event.shiftKey ? (drag ?? tools[store.tool].drag(from, REACH.touch)) : null;
      drag?.(from, to);
      aim(plot, to, !drag);
    } else if (event.key === "Enter" || event.key === " ") {
      tools[store.tool].click(from, store.hovered ? REACH.mouse : REACH.touch);
    } else {
      return;
    }
    event.preventDefault();
  };
}
