/** Keeps the scene in the address bar's fragment, which browsers send to no server or log. */

import "./clipboard.js";
import { send } from "./queue.js";
import { remember } from "./session.js";
import { on } from "./store.js";

const PREFIX = "#scene=";

/** @returns {string | null} */
const fragment = () =>
  location.hash.startsWith(PREFIX) ? location.hash.slice(PREFIX.length) : null;

let link = fragment();

/** @returns {string | null} The token of the last settled scene, or of the link that was opened. */
export function addressLink() {
  return link;
}

/** Write the fragment if it is out of date. Streamlit drops it whenever it changes the query. */
export function keepAddress() {
  if (fragment() !== link && !(fragment() && fragment() !== written)) {
    history.replaceState(
      history.state,
      "",
      location.pathname + location.search + (link ? PREFIX + link : ""),
    );
    written = link;
  }
}

/** A fragment other than this one was put there by the visitor, and is about to be opened. */
let written = link;

on("link", (news) => {
  link = news.token;
  remember("link", link);
  keepAddress();
});

addEventListener("hashchange", () => {
  written = fragment();
  if (written && written !== link) send({ op: "link", token: written });
});

// Going back over a change of query fires no hashchange, and keeps the present scene.
addEventListener("popstate", () => setTimeout(() => (written = fragment()), 100));
