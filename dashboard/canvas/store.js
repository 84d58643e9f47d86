/** What the canvas knows, and who wants to hear when it changes. It outlives every remount. */

/**
 * @typedef {[number, number]} Position
 * @typedef {{id: number, name: string, known: boolean, labels: number}} SceneClass
 * @typedef {{op: string, [field: string]: any}} Edit
 * @typedef {{centre: Position, span: Position, epoch: number}} View
 */

export const store = {
  /** @type {any} Data sets, methods and class styles; see `live/controls.py`. */
  catalogue: null,
  /** @type {any} The scene as the controls show it. */
  state: null,
  /** @type {any} Points and regions; see `live/picture.py`. */
  picture: null,
  /** What the server needs to know in order to paint; see `Look` in `live/requests.py`. */
  look: {
    /** @type {Position} */ size: [480, 320],
    /** @type {View | null} */ view: null,
    /** @type {string[]} */ overlays: [],
    focus: 0,
    chart: "g",
    counting: false,
    /** @type {Position[]} */ swept: [],
  },
  tool: "label",
  brush: { radius: 16, density: 30, truth: false },
  /** @type {number | null} The panel that fills the stage. */
  enlarged: null,
  /** @type {Position | null} Where the pointer or the keyboard's cursor is, in the scene's units. */
  cursor: null,
  /** @type {Position | null} The point under it. */
  hovered: null,
  /** @type {HTMLElement | null} The plot in which that point was found. */
  hoveredIn: null,
  place: "playground",
  dark: false,
};

/** @type {Map<string, Function[]>} */
const listeners = new Map();

/**
 * @param {string} topics Separated by spaces.
 * @param {(detail: any) => void} listener
 */
export function on(topics, listener) {
  for (const topic of topics.split(" ")) {
    listeners.set(topic, [...(listeners.get(topic) ?? []), listener]);
  }
}

/** @param {string} topic @param {any} [detail] */
export function emit(topic, detail) {
  for (const listener of listeners.get(topic) ?? []) listener(detail);
}

/** Change fields of the store, and announce each under its own name. @param {object} changes */
export function set(changes) {
  Object.assign(store, changes);
  for (const topic of Object.keys(changes)) emit(topic);
}

/** @param {Partial<typeof store.look>} changes */
export function setLook(changes) {
  set({ look: { ...store.look, ...changes } });
}

/**
 * Call `render` when the part of the scene's state that `select` picks has changed.
 * @param {(state: any) => any} select
 * @param {(part: any) => void} render
 */
export function watch(select, render) {
  let last = "";
  on("state", () => {
    const part = select(store.state);
    const text = JSON.stringify(part);
    if (text !== last) render(part);
    last = text;
  });
}

/** @param {number} id @returns {SceneClass | undefined} */
export function classOf(id) {
  return store.state.classes.find((/** @type {SceneClass} */ item) => item.id === id);
}
