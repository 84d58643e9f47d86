/** What the Discover tab is asking the server, and the latest answers. */

import { emit, on, set, setLook, store } from "../core/store.js";
import { select } from "../plot/lasso.js";

/** @type {Inquiry} */
const FRESH = {
  colour: "class",
  mapped: true,
  tab: "groups",
  opened: "",
  selection: "",
  row: null,
  listed: "subject",
  search: "",
  sort: "",
  descending: false,
  start: 0,
  checking: false,
};

/** It is kept while another tab is shown. */
export let inquiry = FRESH;

/** @type {Told} */
export const told = {
  findings: null,
  subject: null,
  lit: null,
  table: null,
  row: null,
  afterthoughts: null,
};
for (const topic of Object.keys(told)) on(topic, (news) => Object.assign(told, { [topic]: news }));

/** @param {Partial<Inquiry>} changes */
export function ask(changes) {
  inquiry = { ...inquiry, ...changes };
  emit("inquiry");
}

/** Open a card, and list its rows. @param {string} opened @param {Inquiry["tab"]} [tab] */
export function open(opened, tab = inquiry.tab) {
  select([]);
  ask({ opened, tab, listed: "subject", search: "", start: 0 });
}

/** The tool to go back to, while Discover is on show. @type {Tool | null} */
let panelTool = null;

on("discovering", () => {
  if (store.discovering === (panelTool !== null)) return;
  const tool = panelTool ?? "select";
  panelTool = store.discovering ? store.tool : null;
  set({ tool, hovered: null, hoveredRow: null, cursor: null });
});
// A look or a tool that is restored from earlier may be that of the other tab.
on("discovering inquiry look tool", () => {
  const discover = store.discovering ? inquiry : null;
  if (store.look.discover !== discover) setLook({ discover });
  if (discover && store.tool !== "label" && store.tool !== "select") set({ tool: "select" });
});

on("selection", () => {
  const rows = store.selection ?? [];
  const bytes = new Uint8Array(rows.length && (rows[rows.length - 1] >> 3) + 1);
  for (const row of rows) bytes[row >> 3] |= 1 << (row & 7);
  const selection = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  ask({ selection, listed: "subject", search: "", start: 0 });
});

// Other points give another meaning to a row's index, and other data to a column's name.
let [among, title] = [-1, ""];
on("picture", () => {
  if (among !== store.picture.among && among !== -1)
    ask(title === store.state.title ? { row: null } : FRESH);
  [among, title] = [store.picture.among, store.state.title];
});
