/** The stage's dealings with Streamlit: asking for a dialog, a page or a run of the script. */

import { all } from "./dom.js";
import { editsAfter } from "./queue.js";
import { on, store } from "./store.js";

const ASK_MS = 1000;

/** @type {(name: string, value: string) => void} */
let trigger = () => {};
/** Whether the scene has changed since Streamlit last drew from it. */
let stale = false;
let asking = 0;

/** Note a run of the script. @param {typeof trigger} setTriggerValue */
export function noteRun(setTriggerValue) {
  trigger = setTriggerValue;
  clearInterval(asking);
}

/** Close Streamlit's open dialog, if it has this title. @param {string} [title] */
export function closeDialog(title = "") {
  for (const dialog of all(document.body, "[data-testid=stDialog]")) {
    if (dialog.textContent?.includes(title)) all(dialog, "button[aria-label=Close]")[0]?.click();
  }
}

const rerun = () => trigger("rerun", String(performance.now()));
// While the server is away, Streamlit would cover a page that still takes edits, and name a command
// that is not ours. The notice says what is happening.
const outage = new MutationObserver(() => closeDialog("Connection error"));

on("action", (action) => trigger("action", action));
// A session that has ended is replaced, with a new token, only when the script runs again. Streamlit
// drops that request while its own socket is down, so it is repeated until a run arrives.
on("online", (online) => {
  if (online) return outage.disconnect();
  outage.observe(document.body, { childList: true, subtree: true });
  rerun();
  clearInterval(asking);
  asking = setInterval(rerun, ASK_MS);
});
// A lesson's figure and the experiments follow the scene, and only a run redraws them. A run closes
// any dialog, so none is asked for that could follow an action, which is a run itself.
on("edit catalogue", () => (stale = true));
on("action", () => (stale = false));
on("kept", ({ edits }) => {
  if (stale && ["lessons", "experiments"].includes(store.place)) rerun();
  stale &&= editsAfter(edits).length > 0;
});
