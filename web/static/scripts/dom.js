// Drawing and finding elements. A template's values become text, so a name is never markup.

import "./language.js";

export { keyed } from "../vendor/lit-html/directives/keyed.js";
export { live } from "../vendor/lit-html/directives/live.js";
export { repeat } from "../vendor/lit-html/directives/repeat.js";
export { html, nothing, render, svg } from "../vendor/lit-html/lit-html.js";

/** @typedef {import("../vendor/lit-html/lit-html.js").Content} Content */
/** @typedef {import("../vendor/lit-html/lit-html.js").Directive} Directive */

/**
 * Keys for `repeat` from names that may come twice, as a card does in a game of two packs.
 * @param {unknown[]} names One for each item.
 * @returns {(item: unknown, index: number) => string}
 */
export function keysFrom(names) {
  return (_, n) => `${names[n]} ${names.slice(0, n).filter((name) => name === names[n]).length}`;
}

/**
 * @param {string} id
 * @param {(event: Event) => unknown} act
 */
export function onClick(id, act) {
  byId(id).addEventListener("click", act);
}

/**
 * @param {ParentNode} parent
 * @param {string} selector
 */
export function find(parent, selector) {
  const element = parent.querySelector(selector);
  if (!element) throw new Error(`The page has no ${selector}.`);
  return /** @type {HTMLElement} */ (element);
}

/** @param {string} id */
export function byId(id) {
  return find(document, `#${id}`);
}

/** @param {string} id */
export function inputById(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/**
 * For a part that several pages have, and that brings its own style sheet.
 * @param {string} path Under `static/`.
 */
export function loadStyle(path) {
  const link = document.createElement("link");
  document.head.append(Object.assign(link, { rel: "stylesheet", href: `/static/${path}` }));
}

/**
 * Changes an element's words only if they differ, so that a screen reader does not repeat them.
 * It is not for an element that `render` draws in, whose markers it would remove.
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}
