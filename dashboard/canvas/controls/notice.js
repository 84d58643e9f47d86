/** The line under the tool bar: the one thing most worth saying now, with its remedy. */

import { all, button, el, refill } from "../core/dom.js";
import { hint } from "./hints.js";
import { newGesture, send } from "../core/queue.js";
import { emit, on, store } from "../core/store.js";

const REFUSAL_MS = 12000;

/** @returns {HTMLElement} */
export function createNotice() {
  const text = el("p", { role: "status" });
  const actions = el("div.row");
  const root = el("div.notice", { "data-testid": "notice" }, text, actions);
  /** @type {Record<string, Notice | null>} Most urgent first. */
  const sources = { offline: null, refusal: null, busy: null, blocked: null };
  /** @type {Notice[]} */
  let advice = [];
  let [page, timer, shown] = [0, 0, ""];

  function render() {
    const kind = Object.keys(sources).find((name) => sources[name]);
    if (!store.state && !kind) return;
    const tip = store.state ? hint() : { text: "", leads: false };
    /** @type {Notice[]} */
    const pages = tip.leads ? [tip, ...advice] : [...advice, tip];
    const notice = (kind && sources[kind]) || pages[page % pages.length];
    const key = JSON.stringify([notice, pages.length]);
    if (key === shown) return;
    shown = key;
    root.dataset.kind = kind ?? (advice.includes(notice) ? "advice" : "hint");
    text.textContent = text.title = notice.text;
    const remedy = () => {
      const gesture = newGesture();
      for (const edit of notice.edits ?? []) send(edit, gesture);
    };
    const turn = () => {
      page++;
      render();
      all(actions, "button").at(-1)?.focus();
    };
    refill(
      actions,
      notice.remedy
        ? button(notice.remedy, "One click; Undo takes it back", remedy, { kind: "remedy" })
        : "",
      !kind && advice.length
        ? button(
            `Next note (${(page % pages.length) + 1}/${pages.length})`,
            "Read the next note on this result",
            turn,
          )
        : "",
    );
  }

  /** @param {string} topic @param {string} name @param {(detail: any) => Notice | null | false | ""} read */
  function follow(topic, name, read) {
    on(topic, (detail) => {
      sources[name] = read(detail) || null;
      render();
    });
  }
  follow(
    "online",
    "offline",
    (online) =>
      !online && { text: "Reconnecting to the server. Your edits are kept, and will be sent." },
  );
  follow("refusal", "refusal", (refusal) => refusal);
  follow(
    "busy",
    "busy",
    (stage) => stage && { text: `${stage[0].toUpperCase()}${stage.slice(1)}…` },
  );
  follow("picture", "blocked", () => store.picture.blocked && { text: store.picture.blocked });
  on("refusal", (refusal) => {
    clearTimeout(timer);
    if (refusal && !refusal.remedy && !refusal.lasting)
      timer = setTimeout(() => emit("refusal", null), REFUSAL_MS);
  });
  on("advice", (news) => {
    if (JSON.stringify(news) !== JSON.stringify(advice)) [advice, page] = [news, 0];
    render();
  });
  on("state tool look", render);
  return root;
}
