/** The websocket. In a drag, steps merge until the server has applied the last request. */

import { copyingDone, offer, recallCopies, resumeFromCopies } from "./keeping.js";
import { isHeld } from "./holding.js";
import "./looks.js";
import { acknowledge, hasUnsent, lastForgotten, takeEdits } from "./queue.js";
import { recall, remember, resuming } from "./session.js";
import { emit, on, set, store } from "./store.js";
import { unpack } from "./wire.js";

/** Servers and proxies limit the size of one message. */
const PIECE_BYTES = 512 * 1024;
const RETRY_MS = 700;
const CLIENT = crypto.getRandomValues(new Uint32Array(3)).join("-");

/** @type {WebSocket | null} */
let socket = null;
let token = "";
/** @type {string | null} The lab to resume from: the one before a reload or a new session. */
let previous = resuming ? recall("lab") : null;
/** @type {Promise<void> | undefined} */
let recalled;
let asked = 0;
let answered = 0;
/** @type {object | null} */
let sentLook = null;
let sentHeld = false;
let greeted = false;

/** Connect to the lab that has this token, unless that is done. @param {string} labToken */
export async function connect(labToken) {
  if (labToken === token) return;
  token = labToken;
  await (recalled ??= recallCopies());
  open();
}

function open() {
  if (socket) {
    socket.onclose = socket.onmessage = null;
    socket.close();
  }
  const url = new URL("../../live", import.meta.url);
  url.protocol = url.protocol.replace("http", "ws");
  const mine = (socket = new WebSocket(url, token));
  mine.binaryType = "arraybuffer";
  mine.onopen = () => {
    greet(false);
    emit("online", true);
  };
  mine.onmessage = (event) => receive(unpack(event.data));
  mine.onclose = () => {
    emit("online", false);
    setTimeout(() => socket === mine && open(), RETRY_MS);
  };
}

/** @param {boolean} sent Whether to send the browser's copies, which the server has asked for. */
function greet(sent) {
  greeted = false;
  const { files, ...offered } = offer();
  if (sent) upload(new Blob(files));
  request({
    hello: { client: CLIENT, previous, sent, linked: lastForgotten(), ...offered },
    edits: takeEdits(true),
  });
}

/** @param {Blob} content */
function upload(content) {
  for (let start = 0; start < content.size; start += PIECE_BYTES) {
    socket?.send(content.slice(start, start + PIECE_BYTES));
  }
}

/** @param {Blob} file A scene that this browser kept. @param {string} work */
export function openRecent(file, work) {
  if (socket?.readyState !== WebSocket.OPEN) return;
  upload(file);
  request({ recent: { size: file.size, work }, edits: takeEdits(false) });
  emit("busy", "opening the scene");
}

/** @param {object} fields */
function request(fields) {
  [sentLook, sentHeld] = [store.look, isHeld()];
  socket?.send(JSON.stringify({ id: ++asked, look: store.look, held: sentHeld, ...fields }));
}

function flush() {
  if (socket?.readyState !== WebSocket.OPEN) return;
  // A click, or the end of a drag, goes at once: it tells the server to drop what it is doing.
  const final = greeted && !isHeld() && (hasUnsent() || sentHeld);
  const changed = hasUnsent() || sentLook !== store.look;
  if (final || (changed && answered >= asked)) request({ edits: takeEdits(false) });
}

/** @param {any} message */
function receive({ answered: id, edits, catalogue, desk, state, picture, settled, ...rest }) {
  // The next step may come while this one is solved, so that the solver always finds the newest.
  if (rest.taken) {
    answered = Math.max(answered, rest.taken);
    return flush();
  }
  if (rest.wanted) {
    resumeFromCopies();
    return greet(true);
  }
  if (catalogue) {
    greeted = true;
    remember("lab", (previous = token));
    set({ catalogue });
  }
  if (desk) emit("desk", desk);
  if (state) {
    answered = Math.max(answered, id);
    acknowledge(edits);
    set({ state });
    flush();
  }
  if (picture) {
    /** @type {(Panel | null)[]} */
    const changed = picture.panels;
    const panels = changed.map((panel, index) => panel ?? store.picture.panels[index]);
    set({ picture: { ...store.picture, ...picture, panels } });
  }
  for (const [topic, detail] of Object.entries(rest)) emit(topic, detail);
  if (desk) emit("arrived", desk);
  if (!settled) return;
  const shown = store.picture;
  copyingDone().then(() => {
    const still = settled === asked && shown === store.picture && sentLook === store.look;
    if (still && !hasUnsent()) emit("settled");
  });
}

on("edit look released", () => queueMicrotask(flush));
on("hovered picture accuracy", () => {
  const { hovered: hover, hoveredRow: prefer, picture } = store;
  if (hover && !picture.partial && socket?.readyState === WebSocket.OPEN) {
    socket.send(JSON.stringify({ hover, prefer }));
  }
});
