/** What this tab remembers over a reload. A browser may refuse to store it, as in some iframes. */

/** @param {string} name @returns {any} */
export function recall(name) {
  try {
    return JSON.parse(sessionStorage[name]);
  } catch {
    return null;
  }
}

/** @param {string} name @param {unknown} value */
export function remember(name, value) {
  try {
    sessionStorage[name] = JSON.stringify(value);
  } catch {
    // The link in the address bar is then all that a reload has, and `keeping.js` says so.
  }
}

const [navigation] = /** @type {any[]} */ (performance.getEntriesByType("navigation"));

/**
 * Whether this page carries on from an earlier one in the tab, and was not sent somewhere new.
 * A reload always does: its address can be older than a link that arrived as it began.
 */
export const resuming =
  navigation?.type === "reload" ||
  (navigation?.type !== "navigate" && ["", `#scene=${recall("link")}`].includes(location.hash));
