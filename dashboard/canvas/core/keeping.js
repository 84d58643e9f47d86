/**
 * Keeps a copy of each desk (see `live/snapshots.py`): in memory, for a server that has restarted,
 * and on the shelf, for a reload and for the list of recent scenes.
 */

import { addressLink } from "./address.js";
import { caughtUp, editsAfter, forgetAll, forgetUpTo } from "./queue.js";
import { recall, remember, resuming } from "./session.js";
import * as shelf from "./shelf.js";
import { emit, on, store } from "./store.js";

/**
 * @typedef {import("./shelf.js").Copy} Copy
 * @typedef {{edits: number, opened: string | null, shown: string, saved: boolean,
 *   link: string | null, desks: Record<string, Omit<Copy, "blobs">>}} News
 */

const OWN = "";
/** Large parts are fetched only once the visitor has paused for this long. */
const PAUSE_MS = 250;

/** @type {Record<string, Copy>} By desk. */
let copies = {};
/** @type {News | undefined} What the server last sent. */
let latest;
/** @type {News | undefined} What the copies were made from. */
let copied;
/** @type {string | null} The link that this page was opened with, until a copy holds its scene. */
let link = addressLink();
/** @type {string | null} The last table or file that was on screen. */
let opened = null;
let copying = Promise.resolve();
/** @type {Map<string, Blob>} */
let fetched = new Map();
/** The entries that this page has held, whose later versions replace them. */
const ours = new Set();
const otherTabs = new BroadcastChannel("volumelab");

/** `lost`: whether closing the page would lose work, even after any `copying` has finished. */
const risk = { copying: false, lost: false };

/** @param {Partial<typeof risk>} changes */
const report = (changes) => emit("risk", Object.assign(risk, changes));

/** Resolves once the copies are as new as they can be. */
export const copyingDone = () => copying;

/** Fetch from the shelf what the tab's earlier page held. */
export async function recallCopies() {
  const { keys = {}, shown, link: keptLink } = recall("kept") ?? {};
  for (const [name, key] of Object.entries(keys)) {
    if (!resuming && (name !== OWN || store.place !== "lessons")) continue;
    const copy = await read(key);
    if (copy) copies[name] = copy;
    if (copy && resuming && name === shown && link === keptLink) link = null;
  }
}

/** @param {string} key @returns {Promise<Copy | undefined>} */
export async function read(key) {
  const copy = await shelf.get(key).catch(() => undefined);
  ours.add(key);
  copy?.blobs.forEach((blob, name) => fetched.set(name, blob));
  return copy;
}

/** @returns What a server that does not know this visitor can resume from. */
export function offer() {
  const files = Object.values(copies).map(shelf.fileOf);
  const described = Object.entries(copies).map(([name, { work, edited }], index) => [
    name,
    { size: files[index].size, work, edited },
  ]);
  return { files, link, copies: Object.fromEntries(described) };
}

/** Say that the copies are being sent back, and what they lack. */
export function resumeFromCopies() {
  emit("busy", "restoring your scene");
  if (!copied || opened === copied.opened) return;
  forgetAll();
  const text = "The server stopped before this browser had a copy of your data. Open them again.";
  emit("refusal", { text, lasting: true });
}

/** @param {string} [key] Without one, every scene. The next edit keeps the present one again. */
export async function forget(key) {
  await copying;
  await shelf.remove(key);
  otherTabs.postMessage([]);
  await assess();
}

/** @param {string[]} names @returns {Promise<boolean>} Whether the server still had them all. */
async function fetchParts(names) {
  for (const name of names.filter((name) => !fetched.has(name))) {
    const response = await fetch(new URL("../../part", import.meta.url), {
      headers: { "X-Part": name },
    });
    if (!response.ok) return false;
    fetched.set(name, await response.blob());
  }
  fetched = new Map([...fetched].filter(([name]) => names.includes(name)));
  return true;
}

/** @param {News} news */
async function copy(news) {
  const names = Object.values(news.desks).flatMap(({ pieces }) => shelf.partNames(pieces));
  if (names.some((name) => !fetched.has(name))) {
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    if (editsAfter(news.edits).length) return;
  }
  if (news !== latest || !(await fetchParts(names).catch(() => false))) return;
  const [before, blobs] = [copies, new Map(fetched)];
  const made = Object.entries(news.desks).map(([name, desk]) => [name, { ...desk, blobs }]);
  [copies, copied, link] = [Object.fromEntries(made), news, null];
  forgetUpTo(news.edits);
  try {
    for (const name of Object.keys(copies)) {
      if (copies[name].key !== before[name]?.key) await shelve(name, true);
    }
  } catch {
    return;
  }
  const keys = Object.entries(copies).map(([name, { key }]) => [name, key]);
  remember("kept", { keys: Object.fromEntries(keys), shown: news.shown, link: news.link });
}

/** @param {string} name A desk. @param {boolean} replacing Whether its earlier versions go. */
async function shelve(name, replacing) {
  const { key, work, edited } = copies[name];
  const held = Object.values(copies).map((other) => other.key);
  const replaced = await shelf.put(
    copies[name],
    name === OWN && edited,
    (entry) =>
      replacing &&
      ours.has(entry.key) &&
      !held.includes(entry.key) &&
      (!entry.listed || ([entry.work, entry.key].includes(work) && edited)),
  );
  ours.add(key);
  otherTabs.postMessage(replaced);
}

async function assess() {
  const shelved = await shelf.keys().catch(() => /** @type {IDBValidKey[]} */ ([]));
  if (!latest) return;
  const { key, edited } = latest.desks[OWN];
  const linked = latest.link && latest.shown === OWN;
  report({ lost: edited && !shelved.includes(key) && !linked && !latest.saved });
}

on("desk", (desk) => (opened = desk.opened));
on("kept", (/** @type {News} */ news) => {
  // A desk that has not changed comes without its pieces.
  for (const [name, desk] of Object.entries(news.desks))
    desk.pieces ??= latest?.desks[name].pieces ?? [];
  latest = { ...news, link: addressLink() };
  const mine = latest;
  report({ copying: true });
  copying = copying.then(async () => {
    if (mine === latest) await copy(mine);
    if (mine === latest && !editsAfter(mine.edits).length) await assess();
    if (mine === latest) report({ copying: false });
  });
});

// Two tabs can hold one scene. When one of them moves on, the other puts that scene back.
otherTabs.onmessage = ({ data: replaced }) => {
  copying = copying.then(async () => {
    for (const [name, { key }] of Object.entries(copies)) {
      if (replaced.includes(key)) await shelve(name, false).catch(() => {});
    }
    await assess();
  });
};

addEventListener("beforeunload", (event) => {
  if (!caughtUp() || risk.lost || (risk.copying && !addressLink())) event.preventDefault();
});
