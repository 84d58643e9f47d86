/** The scenes that this browser keeps, and the reminder for one that it cannot keep. */

import { openRecent } from "../core/connection.js";
import { button, el } from "../core/dom.js";
import { forget, read } from "../core/keeping.js";
import { forgetProgress } from "../core/progress.js";
import { fileOf, list } from "../core/shelf.js";
import { emit, on, store } from "../core/store.js";
import { menu } from "./popover.js";
import { counted } from "./selection.js";

/** A copy that is made faster than this is not worth a word. */
const PATIENCE_MS = 1500;

/** @returns {HTMLElement} A menu that is there only while it has something to offer. */
export function createRecent() {
  const rows = el("div.recent");
  const { root, opener, content } = menu(
    "Recent",
    "Open or forget the scenes that this browser keeps",
    { glyph: "clock", kind: "recent-opener" },
    el("h2", {}, "Kept in this browser"),
    rows,
    button("Forget all", "Do this before you leave a shared computer", () => drop(), {
      kind: "outlined",
    }),
  );
  root.hidden = true;
  let shown = "";

  /** @param {string} [key] */
  async function drop(key) {
    if (!key) forgetProgress();
    await forget(key);
    await render();
    (rows.querySelector("button") ?? opener).focus();
  }

  /** @param {string} key */
  async function open(key) {
    content.hidePopover();
    const copy = await read(key);
    if (!copy) return render();
    if (["lessons", "experiments"].includes(store.place)) emit("action", "playground");
    // Its edits will replace this entry alone, and no other that parted from the same scene.
    openRecent(fileOf(copy), key);
  }

  /** @param {import("../core/shelf.js").Entry} entry */
  function row({ key, title, points, labelled, time }) {
    const when = new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const facts = `${counted(points, "point")} · ${counted(labelled, "label")} · ${when}`;
    const opening = button(title, "Open this scene; Undo takes it back", () => open(key));
    opening.append(el("small.muted", {}, facts));
    opening.ariaLabel = `${title}, ${facts}`;
    const dropping = button(`Forget ${title}`, "Forget this scene", () => drop(key), {
      glyph: "close",
      bare: true,
    });
    return el("div.row", {}, opening, dropping);
  }

  async function render() {
    const entries = await list().catch(() => []);
    if (JSON.stringify(entries) === shown) return;
    shown = JSON.stringify(entries);
    rows.replaceChildren(...entries.map(row));
    if (!entries.length && content.matches(":popover-open")) content.hidePopover();
    root.hidden = !entries.length;
  }

  on("risk", ({ copying }) => copying || render());
  return root;
}

/** @returns {HTMLElement} */
export function createReminder() {
  const reminder = button(
    "Not kept: save a file",
    "This browser has no copy of your scene, which would be lost with the page.",
    () => emit("action", store.place === "lessons" ? "playground" : "share"),
    { kind: "remedy" },
  );
  const waiting = el("span.muted", { role: "status", hidden: true }, "Keeping a copy…");
  reminder.hidden = true;
  let timer = 0;
  on("risk", ({ copying, lost }) => {
    reminder.hidden = !lost;
    if (copying) timer ||= setTimeout(() => (waiting.hidden = false), PATIENCE_MS);
    else {
      clearTimeout(timer);
      [timer, waiting.hidden] = [0, true];
    }
  });
  return el("div.row", {}, waiting, reminder);
}
