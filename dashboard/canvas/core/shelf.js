/**
 * The scenes that this browser keeps, in IndexedDB. `scenes` describes each one; `parts` holds its
 * pieces under its key, and its large parts, which versions of a scene share, under their names.
 */

/**
 * @typedef {{key: string, work: string, edited: boolean, title: string, points: number,
 *   labelled: number}} Description
 * @typedef {Description & {listed: boolean, time: number, parts: string[]}} Entry
 * @typedef {Description & {pieces: string[], blobs: Map<string, Blob>}} Copy
 */

/** Of the recent scenes, and as many again of those that only a reload needs. */
const MOST = 20;

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function connect() {
  const request = indexedDB.open("volumelab", 1);
  request.onupgradeneeded = () => {
    request.result.createObjectStore("scenes", { keyPath: "key" });
    request.result.createObjectStore("parts");
  };
  const opened = await result(request);
  opened.onclose = () => (database = undefined);
  return opened;
}

/**
 * Do work in one transaction, so that a full disk leaves everything as it was.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(scenes: IDBObjectStore, parts: IDBObjectStore) => Promise<T>} work
 */
async function within(mode, work) {
  const transaction = (await (database ??= connect())).transaction(["scenes", "parts"], mode);
  const done = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const working = work(transaction.objectStore("scenes"), transaction.objectStore("parts"));
  working.catch(() => transaction.abort()).catch(() => {});
  return (await Promise.all([working, done]))[0];
}

/** @param {IDBObjectStore} scenes @returns {Promise<Entry[]>} Newest first. */
const entriesOf = async (scenes) => (await result(scenes.getAll())).sort((a, b) => b.time - a.time);

/** @param {string[]} pieces Text and the names of parts, in turn. */
export const partNames = (pieces) => pieces.filter((_, index) => index % 2);

/** @param {Copy} copy @returns {Blob} A scene file. */
export const fileOf = ({ pieces, blobs }) =>
  new Blob(pieces.map((piece, index) => (index % 2 ? (blobs.get(piece) ?? "") : piece)));

/** @returns {Promise<Entry[]>} The recent scenes, newest first. */
export const list = async () =>
  (await within("readonly", entriesOf)).filter((entry) => entry.listed);

/** @param {string} key @returns {Promise<Copy | undefined>} */
export const get = (key) =>
  within("readonly", async (scenes, parts) => {
    const [entry, pieces] = await Promise.all([result(scenes.get(key)), result(parts.get(key))]);
    if (!entry) return undefined;
    const blobs = new Map();
    for (const name of entry.parts) blobs.set(name, await result(parts.get(name)));
    return { ...entry, pieces, blobs };
  });

/**
 * @param {Copy} copy @param {boolean} listed Whether to offer it among the recent scenes.
 * @param {(entry: Entry) => boolean} outdated Picks the entries that this one replaces.
 * @returns {Promise<string[]>} The keys of those entries.
 */
export const put = ({ pieces, blobs, ...description }, listed, outdated) =>
  within("readwrite", async (scenes, parts) => {
    const { key } = description;
    const entries = await entriesOf(scenes);
    const present = new Set(await result(parts.getAllKeys()));
    listed ||= entries.some((entry) => entry.key === key && entry.listed);
    const added = { ...description, listed, time: Date.now(), parts: partNames(pieces) };
    const others = entries.filter((entry) => entry.key !== key);
    const wanted = [added, ...others.filter((entry) => !outdated(entry))];
    const newest = (/** @type {boolean} */ kind) =>
      wanted.filter((entry) => entry.listed === kind).slice(0, MOST);
    scenes.put(added);
    parts.put(pieces, key);
    for (const name of added.parts) if (!present.has(name)) parts.put(blobs.get(name), name);
    await keepOnly([...newest(true), ...newest(false)], scenes, parts);
    return others.filter(outdated).map((entry) => entry.key);
  });

/** @param {string} [key] Without one, every scene is removed. */
export const remove = (key) =>
  within("readwrite", async (scenes, parts) => {
    const others = (await entriesOf(scenes)).filter((entry) => key && entry.key !== key);
    await keepOnly(others, scenes, parts);
  });

/** @returns {Promise<IDBValidKey[]>} */
export const keys = () => within("readonly", (scenes) => result(scenes.getAllKeys()));

/** @param {Entry[]} entries @param {...IDBObjectStore} stores */
async function keepOnly(entries, ...stores) {
  /** @type {Set<IDBValidKey>} */
  const used = new Set(entries.flatMap((entry) => [entry.key, ...entry.parts]));
  for (const stored of stores) {
    for (const key of await result(stored.getAllKeys())) if (!used.has(key)) stored.delete(key);
  }
}
