// Fields, and small forms that open over a page.

import { button, html } from "./dom.js";
import { openSheet, outcomeOf } from "./sheets.js";

/** @typedef {import("./dom.js").Child} Child */
/** @typedef {import("./dom.js").Attributes} Attributes */

const MAX_NAME_CHARACTERS = 40; // As `web/names.py` has it.

/**
 * It stays open until `submit` has had what it says accepted.
 * @param {string} title
 * @param {Child[]} fields
 * @param {{label: string, danger?: boolean}} action
 * @param {(form: FormData, problem: HTMLElement) => Promise<unknown>} submit Null keeps it open.
 * @returns {Promise<boolean>} False if it was cancelled.
 */
export async function openForm(title, fields, action, submit) {
  const problem = html("p", { class: "problem", role: "alert" });
  const send = html("button", { class: action.danger ? "danger" : "primary" }, action.label);
  const cancel = button({}, () => dialog.close(), "Cancel");
  const form = html(
    "form",
    {},
    ...fields,
    problem,
    html("div", { class: "choices" }, cancel, send),
  );
  const dialog = openSheet(title, form);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    send.toggleAttribute("disabled", true);
    const answer = await submit(new FormData(/** @type {HTMLFormElement} */ (form)), problem);
    send.toggleAttribute("disabled", false);
    if (answer) dialog.close("done");
  });
  return Boolean(await outcomeOf(dialog));
}

/**
 * @param {string} label
 * @param {Child} control
 */
export function field(label, control) {
  return html("label", { class: "field" }, html("span", {}, label), control);
}

/**
 * @param {string} name
 * @param {[string, string][]} options Each value, with its words.
 * @param {string} [chosen]
 */
export function select(name, options, chosen) {
  const element = document.createElement("select");
  element.name = name;
  element.append(
    ...options.map(([value, words]) => new Option(words, value, false, value === chosen)),
  );
  return element;
}

/**
 * @param {Attributes} attributes
 * @param {boolean} checked
 */
export function input(attributes, checked = false) {
  return Object.assign(/** @type {HTMLInputElement} */ (html("input", attributes)), { checked });
}

/**
 * For the name of a player or a deck.
 * @param {Attributes} attributes
 */
export function nameInput(attributes) {
  return input({ maxlength: MAX_NAME_CHARACTERS, autocomplete: "off", ...attributes });
}
