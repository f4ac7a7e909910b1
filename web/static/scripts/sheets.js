// Small dialogs that are built when they are needed, and give back what was chosen.

import { html, nothing, render } from "./dom.js";
import { tr } from "./language.js";

/** @import { Content } from "./dom.js" */

/**
 * Opens a dialog, which is removed once it closes.
 * @param {string} title
 * @param {Content} body
 * @param {string} [kind] A class for it.
 */
export function openSheet(title, body, kind = "") {
  const dialog = document.body.appendChild(document.createElement("dialog"));
  dialog.className = `sheet ${kind}`;
  dialog.addEventListener("close", () => dialog.remove());
  drawSheet(dialog, title, body);
  dialog.showModal();
  return dialog;
}

/**
 * @param {HTMLElement} dialog
 * @param {string} title
 * @param {Content} body
 */
export function drawSheet(dialog, title, body) {
  dialog.ariaLabel = title;
  render([html`<h2>${title}</h2>`, body], dialog);
}

/**
 * Closes the dialog that it is in.
 * @param {string} words
 */
export function closeButton(words, kind = "") {
  const close = (/** @type {{target: Element}} */ { target }) => target.closest("dialog")?.close();
  return html`<button type="button" class=${kind} @click=${close}>${words}</button>`;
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

/** @typedef {[Content, () => unknown]} Offer A button's words, and what it does. */

/**
 * A list of things to do. Choosing one closes it.
 * @param {string} title
 * @param {(Offer | false | null | undefined)[]} offers
 * @param {string} [hint]
 * @param {Content} [subject] What they would be done to.
 */
export function offer(title, offers, hint = "", subject) {
  const choice = (/** @type {Offer} */ [words, act]) =>
    html`<button @click=${() => (dialog.close(), act())}>${words}</button>`;
  const body = html`${subject} ${hint ? html`<p class="hint">${hint}</p>` : nothing}
    <div class="offers">${offers.map((each) => (each ? choice(each) : nothing))}</div>
    <div class="choices">${closeButton(tr("Cancel"))}</div>`;
  const dialog = openSheet(title, body);
}

/**
 * Something to read, with nothing to choose.
 * @param {string} title
 * @param {Content} body
 */
export function inform(title, body) {
  openSheet(title, [body, html`<div class="choices">${closeButton(tr("Close"))}</div>`]);
}
