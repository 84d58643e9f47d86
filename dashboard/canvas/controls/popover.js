/** Panels that open beside what was clicked, and close on Escape or a click elsewhere. */

import { button, el } from "../core/dom.js";

const MARGIN = 8;

/** @param {string} name @param {...Node} children @returns {HTMLElement} */
export function popover(name, ...children) {
  return el("div.popover", { popover: "auto", role: "dialog", "aria-label": name }, ...children);
}

/**
 * Put a floating node below and to the right of a place on the screen, or wherever it fits.
 * @param {HTMLElement} node @param {number} x @param {number} y
 */
export function placeAt(node, x, y) {
  const { offsetWidth: width, offsetHeight: height } = node;
  node.style.left = `${Math.max(MARGIN, Math.min(x, innerWidth - width - MARGIN))}px`;
  node.style.top = `${Math.max(MARGIN, Math.min(y, innerHeight - height - MARGIN))}px`;
}

/** @param {HTMLElement} node @param {Element} anchor */
export function openBelow(node, anchor) {
  const box = anchor.getBoundingClientRect();
  node.showPopover();
  placeAt(node, box.left, box.bottom + 6);
}

/**
 * A button with its popover.
 * @param {string} name @param {string} help @param {object} options As for `button`.
 * @param {...Node} children
 * @returns {{root: HTMLElement, opener: HTMLButtonElement, content: HTMLElement}}
 */
export function menu(name, help, options, ...children) {
  const content = popover(name, ...children);
  const opener = button(
    name,
    help,
    (event) => {
      event.preventDefault();
      if (content.matches(":popover-open")) content.hidePopover();
      else openBelow(content, opener);
    },
    options,
  );
  opener.popoverTargetElement = content;
  return { root: el("div.menu", {}, opener, content), opener, content };
}
