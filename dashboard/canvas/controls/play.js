/**
 * The Play button, which sweeps a slider or an entry of P. There is only one: it goes to whichever
 * control was last pointed at. The server knows each sweep's path, in `scene/sweeps.py`.
 */

import { all, button, icon } from "../core/dom.js";
import { caughtUp, editsAfter, newGesture, send } from "../core/queue.js";
import { on, setLook, store, watch } from "../core/store.js";

const SWEEP_MS = 7000;
/** However slow the solver is, a sweep shows at least this many pictures. */
const FEWEST_FRAMES = 30;
/** With reduced motion, each press makes one of this many jumps. */
const JUMPS = 8;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {HTMLElement} side Holds the sliders and the P editor. */
export function addPlay(side) {
  const play = button("Play", "", toggle, { glyph: "play", bare: true, kind: "play" });
  /** @type {HTMLElement | null} The slider or the cell that Play stands for. */
  let chosen = null;
  /** @type {HTMLElement | undefined} */
  let lastCell;
  /** @type {{control: HTMLElement, share: number, gesture: string} | null} Outlives a pause. */
  let sweep = null;
  let [playing, time] = [false, 0];

  /** @param {HTMLElement} control @returns {Target} */
  const targetOf = ({ dataset }) => dataset.entry?.split(" ").map(Number) ?? dataset.control ?? "";

  /** @param {HTMLElement | undefined} control */
  function choose(control) {
    if (playing || !control || control === chosen) return;
    chosen?.classList.remove("vl-playable");
    (chosen = control).classList.add("vl-playable");
    const isCell = "entry" in control.dataset;
    if (isCell) lastCell = control;
    (isCell ? all(side, ".vl-editor > .vl-spread")[0] : control).append(play);
    const name = control.ariaLabel ?? control.firstChild?.textContent;
    play.title = `Sweep “${name}” from low to high (Space). Share saves the sweep as an animation.`;
  }

  /** @param {Event} event */
  function follow({ target, type }) {
    if (!store.state) return;
    const near = (/** @type {string} */ selector) =>
      /** @type {HTMLElement} */ (/** @type {Element} */ (target).closest(selector));
    // The pointer crosses other cells on its way to the button, so a cell must be pressed.
    if (near("[data-entry]") && type !== "pointerover") choose(near("[data-entry]"));
    else if (!near(".vl-editor")) choose(near(".vl-slider:not(:has(:disabled))"));
    else
      choose(
        lastCell?.isConnected ? lastCell : all(side, "[data-entry]").at(-store.state.P.length),
      );
  }

  /** @param {boolean} now */
  function setPlaying(now) {
    if (playing === now) return;
    playing = now;
    play.ariaLabel = now ? "Pause" : "Play";
    play.replaceChildren(icon(now ? "pause" : "play"));
  }

  function toggle() {
    if (playing || !chosen) return setPlaying(false);
    const resumed = sweep?.control === chosen && sweep.share < 1;
    if (!resumed) sweep = { control: chosen, share: 0, gesture: newGesture() };
    setLook({ played: targetOf(chosen) });
    setPlaying(!stillness.matches);
    advance(resumed && stillness.matches ? 1 / JUMPS : 0);
  }

  /** @param {number} step */
  function advance(step) {
    if (!sweep) return;
    time = performance.now();
    sweep.share = Math.min(1, sweep.share + step);
    send({ op: "play", target: targetOf(sweep.control), share: sweep.share }, sweep.gesture);
    if (sweep.share === 1) setPlaying(false);
  }

  function stop() {
    sweep = null;
    setPlaying(false);
  }

  on("painted", () => {
    const { acknowledged, partial } = store.picture;
    if (!playing || !caughtUp() || partial || editsAfter(acknowledged).length) return;
    advance(Math.min((performance.now() - time) / SWEEP_MS, 1 / FEWEST_FRAMES));
  });
  on("edit", (edit) => edit.op === "play" || stop());
  on("refusal", (refusal) => refusal && stop());
  on("present action", stop);
  watch(() => [store.place, store.picture?.view.epoch], stop, "place picture");
  // By Tab, the way to the button leads through other cells, so Space plays the control in focus.
  side.addEventListener("keydown", (event) => {
    if (event.key !== " " || !(event.target instanceof HTMLInputElement)) return;
    if (!event.target.closest("[data-entry], .vl-slider")) return;
    event.preventDefault();
    follow(event);
    toggle();
  });
  on("pointed", choose);
  on("state", () => play.isConnected || choose(all(side, ".vl-slider")[0]));
  for (const type of ["pointerover", "pointerdown", "focusin"]) side.addEventListener(type, follow);
}
