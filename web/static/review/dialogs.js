// Small forms that open over a page.

import { ask } from "../scripts/asking.js";
import { button, html } from "../scripts/dom.js";
import { openSheet, outcomeOf } from "../scripts/sheets.js";

/** @typedef {import("../scripts/dom.js").Child} Child */

/**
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
 * @param {"game" | "match"} what
 * @param {string} path
 * @param {string} title
 */
export function rename(what, path, title) {
  const input = html("input", { name: "title", value: title, maxlength: 120, autocomplete: "off" });
  return openForm(
    `Rename this ${what}`,
    [field("Title", input)],
    { label: "Rename" },
    (form, problem) => ask(path, { title: form.get("title") }, { method: "PATCH", problem }),
  );
}

/**
 * @param {string} what
 * @param {string} path
 */
export function remove(what, path) {
  const warning = html("p", {}, "The moves and the video go for good. This cannot be undone.");
  return openForm(`Delete ${what}?`, [warning], { label: "Delete", danger: true }, (_, problem) =>
    ask(path, undefined, { method: "DELETE", problem }),
  );
}

/**
 * @param {string} title
 * @param {...Child} content
 */
export function inform(title, ...content) {
  const close = button({}, () => dialog.close(), "Close");
  const dialog = openSheet(title, ...content, html("div", { class: "choices" }, close));
}
