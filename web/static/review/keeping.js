// Renaming and deleting a game or a match.

import { ask } from "../scripts/asking.js";
import { html } from "../scripts/dom.js";
import { field, openForm } from "../scripts/forms.js";
import { tr } from "../scripts/language.js";

/**
 * @param {string} heading
 * @param {string} path
 * @param {string} title
 */
export function rename(heading, path, title) {
  const input = html`<input name="title" value=${title} dir="auto" maxlength="120" autocomplete="off" />`;
  const fields = () => field(tr("Title"), input);
  return openForm(heading, fields, { label: tr("Rename") }, (form, problem) =>
    ask(path, { title: form.get("title") }, { method: "PATCH", problem }),
  );
}

/**
 * @param {string} question
 * @param {string} path
 */
export function remove(question, path) {
  const warning = () =>
    html`<p>${tr("The moves and the video go for good. This cannot be undone.")}</p>`;
  return openForm(question, warning, { label: tr("Delete"), danger: true }, (_, problem) =>
    ask(path, undefined, { method: "DELETE", problem }),
  );
}
