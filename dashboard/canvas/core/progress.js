/** How far this browser's visitor has come in the lessons. */

import { emit } from "./store.js";

const KEY = "volumelab-progress";

/** @returns {Record<string, number>} For each step that was begun, the share of its goals met. */
function stored() {
  try {
    return { ...JSON.parse(localStorage[KEY]) };
  } catch {
    return {};
  }
}

let shares = stored();

/** @param {Record<string, number>} changed */
function keep(changed) {
  shares = changed;
  try {
    localStorage[KEY] = JSON.stringify(shares);
  } catch {
    // A browser that refuses storage still shows the ticks until the page closes.
  }
  emit("progress");
}

// Another tab has earned a tick, or forgotten them all.
addEventListener("storage", () => {
  shares = stored();
  emit("progress");
});

/** @param {string} step */
export const progressOf = (step) => Number(shares[step]) || 0;
/** @param {string} step @param {number} share */
export const noteProgress = (step, share) => keep({ ...shares, [step]: share });
export const hasProgress = () => Object.keys(shares).length > 0;
export const forgetProgress = () => keep({});
