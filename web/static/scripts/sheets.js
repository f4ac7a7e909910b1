// Small dialogs that are built when they are needed, and give back what was chosen.

import { button, html } from "./dom.js";

/** @typedef {import("./dom.js").Child} Child */

/**
 * Opens a dialog, which is removed once it closes.
 * @param {string} title
 * @param {...Child} children
 */
export function openSheet(title, ...children) {
  const attributes = { class: "sheet", "aria-label": title };
  const sheet = html("dialog", attributes, html("h2", {}, title), ...children);
  const dialog = /** @type {HTMLDialogElement} */ (document.body.appendChild(sheet));
  dialog.addEventListener("close", () => dialog.remove());
  dialog.showModal();
  return dialog;
}

/**
 * @param {HTMLDialogElement} dialog
 * @param {string} title
 */
export function retitle(dialog, title) {
  if (dialog.ariaLabel !== title) dialog.querySelector("h2")?.replaceChildren(title);
  dialog.ariaLabel = title;
}

/**
 * @param {HTMLDialogElement} dialog
 * @returns {Promise<string | null>} The value that it was closed with, if any.
 */
export function outcomeOf(dialog) {
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => resolve(dialog.returnValue || null)),
  );
}

/**
 * What a key is meant for. A closed dialog may keep the focus until the page is next drawn.
 * @param {KeyboardEvent} event
 */
export function targetOf({ target }) {
  const isThere = target instanceof Element && !target.closest("dialog:not([open])");
  return isThere ? target : document.body;
}

/** @typedef {[Child | Child[], () => unknown]} Offer A button's words, and what it does. */

/**
 * A list of things to do. Choosing one closes it.
 * @param {string} title
 * @param {(Offer | false | null | undefined)[]} offers
 * @param {string} [hint]
 */
export function offer(title, offers, hint = "") {
  const choice = (/** @type {Offer} */ [words, act]) =>
    button({}, () => (dialog.close(), act()), ...[words].flat());
  const dialog = openSheet(
    title,
    hint && html("p", { class: "hint" }, hint),
    html("div", { class: "offers" }, ...offers.map((each) => each && choice(each))),
    html("div", { class: "choices" }, choice(["Cancel", () => {}])),
  );
  return dialog;
}

/**
 * Something to read, with nothing to choose.
 * @param {string} title
 * @param {...Child} content
 */
export function inform(title, ...content) {
  const close = button({}, () => dialog.close(), "Close");
  const dialog = openSheet(title, ...content, html("div", { class: "choices" }, close));
}
