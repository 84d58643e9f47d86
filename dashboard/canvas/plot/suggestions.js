/** "Label this next": pins on the points worth asking about, and the form that names one. */

import { el } from "../core/dom.js";
import { imageOf } from "./image.js";
import { hover } from "./pointer.js";
import { openBelow, popover } from "../controls/popover.js";
import { send } from "../core/queue.js";
import { classButtons } from "../controls/selection.js";
import { classOf, on, store } from "../core/store.js";
import { toPixels } from "./view.js";

/** @typedef {{at: Position, row: number, classId: number, name: string, facts: string[],
 *   image: any}} Suggestion */

/**
 * @param {HTMLElement[]} plots
 * @param {HTMLElement} parent Holds the form.
 * @returns {() => void} Puts the pins where the view now shows their points.
 */
export function createSuggestions(plots, parent) {
  const form = popover("Label this point");
  const layer = el("div.pins");
  parent.append(form);
  /** @type {Suggestion[]} */
  let suggestions = [];

  /** @param {number} row */
  const inspect = (row) => layer.parentElement && hover(layer.parentElement, row);

  /** @param {Suggestion} suggestion @param {HTMLElement} pin */
  function ask({ at, row, classId, name, facts, image }, pin) {
    const answer = (/** @type {any} */ edit) => {
      send({ ...edit, at, prefer: row });
      form.hidePopover();
      // The pin is about to go, and would take the keyboard's focus with it.
      layer.parentElement?.focus({ preventScroll: true });
    };
    const choices = classButtons("Give the point this label", ({ id }) =>
      answer({ op: "label", class_id: id }),
    );
    const input = el("input", {
      value: name,
      "aria-label": "Name of the new class",
      title: "What to call the class that this point belongs to",
      maxLength: store.catalogue.maxNameLength,
      required: true,
    });
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      answer({ op: "discover", class_id: classId, name: input.value });
    };
    const naming = classOf(classId)?.known === false;
    form.replaceChildren(
      el(
        "div.row",
        {},
        image && imageOf(image),
        el("h2", {}, naming ? "This looks like a new class" : "Which class is this point?"),
      ),
      el("p.muted", {}, facts.join(" · ")),
      naming
        ? el(
            "form.row",
            { onsubmit },
            input,
            el(
              "button.button.primary",
              { title: "Make the class known, with this point as its label" },
              "Name class",
            ),
          )
        : "",
      naming ? el("p.muted", {}, "Or it belongs to") : "",
      el("div.row.wrap", {}, ...choices),
    );
    inspect(-1);
    openBelow(form, pin);
    (naming ? input : choices[0]).focus();
    input.select();
  }

  on("suggestions", (news) => {
    suggestions = news ?? [];
    layer.replaceChildren(
      ...suggestions.map((suggestion, index) => {
        /** @type {HTMLElement} */
        const pin = el(
          "button.pin",
          {
            "aria-label": `Suggested point ${index + 1}`,
            title: "A label here would teach the most. Click to give one.",
            onclick: () => ask(suggestion, pin),
            onpointermove(/** @type {Event} */ event) {
              // The pin stands beside its point, over other ones.
              event.stopPropagation();
              inspect(suggestion.row);
            },
            onfocus: () => pin.matches(":focus-visible") && inspect(suggestion.row),
            onblur: () => inspect(-1),
            onpointerdown: (/** @type {Event} */ event) => event.stopPropagation(),
            onkeydown: (/** @type {Event} */ event) => event.stopPropagation(),
          },
          String(index + 1),
        );
        return pin;
      }),
    );
  });

  return () => {
    const plot = plots[store.enlarged ?? Math.max(0, store.state.settings.panels.indexOf("MAVR"))];
    if (layer.parentElement !== plot) plot.append(layer);
    suggestions.forEach(({ at }, index) => {
      const [left, top] = toPixels(at);
      Object.assign(/** @type {HTMLElement} */ (layer.children[index]).style, {
        left: `${left}px`,
        top: `${top}px`,
      });
    });
  };
}
