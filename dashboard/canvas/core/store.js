/** What the canvas knows, and who wants to hear when it changes. It outlives every remount. */

/** @type {any} */
const NOT_YET = null;

/** @type {Store} */
export const store = {
  catalogue: NOT_YET,
  state: NOT_YET,
  picture: NOT_YET,
  look: {
    size: [480, 320],
    view: null,
    overlays: [],
    enlarged: null,
    focus: 0,
    chart: "g",
    counting: false,
    swept: [],
  },
  tool: "label",
  brush: { radius: 16, density: 30, truth: false },
  enlarged: null,
  cursor: null,
  hovered: null,
  hoveredRow: null,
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

/** Change fields of the store, and announce each under its own name. @param {Partial<Store>} changes */
export function set(changes) {
  Object.assign(store, changes);
  for (const topic of Object.keys(changes)) emit(topic);
}

/** @param {Partial<Look>} changes */
export function setLook(changes) {
  set({ look: { ...store.look, ...changes } });
}

/**
 * Call `render` when the part of the scene's state that `select` picks has changed.
 * @template Part
 * @param {(state: State) => Part} select
 * @param {(part: Part) => void} render
 * @param {string} [topics] What else `select` reads.
 */
export function watch(select, render, topics = "state") {
  let last = "";
  on(topics, () => {
    if (!store.state) return;
    const part = select(store.state);
    const text = JSON.stringify(part);
    if (text === last) return;
    last = text;
    render(part);
  });
}

/** @param {number} id */
export function classOf(id) {
  return store.state.classes.find((item) => item.id === id);
}
