/** The websocket. One request is in flight at a time; what happens meanwhile goes in the next. */

import { addressLink } from "./address.js";
import { acknowledge, hasUnsent, lastForgotten, takeEdits } from "./queue.js";
import { emit, on, set, store } from "./store.js";
import { unpack } from "./wire.js";

const RETRY_MS = 700;
const CLIENT = crypto.getRandomValues(new Uint32Array(3)).join("-");

/** @type {WebSocket | null} */
let socket = null;
let token = "";
/** @type {string | null} The lab to resume from: the one before a reload or a new session. */
let previous = null;
let asked = 0;
let answered = 0;
/** @type {object | null} */
let sentLook = null;

/** Connect to the lab that has this token, unless that is done. @param {string} labToken */
export function connect(labToken) {
  if (labToken === token) return;
  const [navigation] = /** @type {any[]} */ (performance.getEntriesByType("navigation"));
  if (!token && navigation?.type !== "navigate") previous = sessionStorage.lab ?? null;
  token = labToken;
  open();
}

function open() {
  if (socket) {
    socket.onclose = socket.onmessage = null;
    socket.close();
  }
  const url = new URL("../live", import.meta.url);
  url.protocol = url.protocol.replace("http", "ws");
  const mine = (socket = new WebSocket(url, token));
  mine.binaryType = "arraybuffer";
  mine.onopen = () => {
    request({
      hello: { client: CLIENT, previous, link: addressLink(), linked: lastForgotten() },
      edits: takeEdits(true),
    });
    sessionStorage.lab = previous = token;
    emit("online", true);
  };
  mine.onmessage = (event) => receive(unpack(event.data));
  mine.onclose = () => {
    emit("online", false);
    setTimeout(() => socket === mine && open(), RETRY_MS);
  };
}

/** @param {object} fields */
function request(fields) {
  sentLook = store.look;
  socket?.send(JSON.stringify({ id: ++asked, look: store.look, ...fields }));
}

function flush() {
  if (socket?.readyState !== WebSocket.OPEN || answered < asked) return;
  if (hasUnsent() || sentLook !== store.look) request({ edits: takeEdits(false) });
}

/** @param {any} message */
function receive({ answered: id, edits, catalogue, state, picture, settled, ...rest }) {
  if (catalogue) set({ catalogue });
  if (state) {
    answered = id;
    acknowledge(edits);
    set({ state });
    flush();
  }
  if (picture) {
    const panels = picture.panels.map((panel, index) => panel ?? store.picture.panels[index]);
    set({ picture: { ...store.picture, ...picture, panels } });
  }
  for (const [topic, detail] of Object.entries(rest)) emit(topic, detail);
  if (settled === asked && !hasUnsent() && sentLook === store.look) emit("settled");
}

on("edit look", () => queueMicrotask(flush));
on("hovered", () => {
  if (store.hovered && socket?.readyState === WebSocket.OPEN) {
    socket.send(JSON.stringify({ hover: store.hovered }));
  }
});
