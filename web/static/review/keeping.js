// Renaming and deleting a game or a match.

import { ask } from "../scripts/asking.js";
import { html } from "../scripts/dom.js";
import { field, openForm } from "../scripts/forms.js";

/**
 * @param {"game" | "match"} what
 * @param {string} path
 * @param {string} title
 */
export function rename(what, path, title) {
  const input = html`<input name="title" value=${title} maxlength="120" autocomplete="off" />`;
  const fields = () => field("Title", input);
  return openForm(`Rename this ${what}`, fields, { label: "Rename" }, (form, problem) =>
    ask(path, { title: form.get("title") }, { method: "PATCH", problem }),
  );
}

/**
 * @param {string} what
 * @param {string} path
 */
export function remove(what, path) {
  const warning = () => html`<p>The moves and the video go for good. This cannot be undone.</p>`;
  return openForm(`Delete ${what}?`, warning, { label: "Delete", danger: true }, (_, problem) =>
    ask(path, undefined, { method: "DELETE", problem }),
  );
}
