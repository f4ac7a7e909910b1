// Asks the service to do something, and finds out why if it will not.

import { byId, setText } from "./dom.js";

/**
 * @param {string} path
 * @param {object} body
 * @returns {Promise<string | null>} What is wrong, if anything.
 */
export async function post(path, body) {
  try {
    const response = await fetch(path, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
    });
    return response.ok ? null : (await response.json()).problem;
  } catch {
    return "Juse does not answer";
  }
}

/**
 * A request about decks. The dialog is busy meanwhile, and takes no second request.
 * @param {string} dialog The id of the dialog that asks, which has a `-problem` line.
 * @param {string} action
 * @param {object | File} body
 * @returns {Promise<any>} The answer, or null if there is a problem.
 */
export async function ask(dialog, action, body = {}) {
  if (byId(dialog).ariaBusy === "true") return null;
  byId(dialog).ariaBusy = "true";
  setText(`${dialog}-problem`, "");
  const isFile = body instanceof File;
  let problem = "Juse does not answer.";
  try {
    const response = await fetch(`/page/decks/${action}`, {
      method: "POST",
      headers: { "Content-Type": isFile ? "application/octet-stream" : "application/json" },
      body: isFile ? body : JSON.stringify(body),
    });
    const answer = await response.json();
    if (response.ok) return answer;
    problem = answer.problem;
  } catch {
    if (isFile) problem = "The photo could not be sent. Is it too large?";
  } finally {
    byId(dialog).ariaBusy = "false";
  }
  setText(`${dialog}-problem`, isFile ? `${body.name}: ${problem}` : problem);
  byId(`${dialog}-problem`).scrollIntoView({ block: "nearest" });
  return null;
}

/**
 * @param {string} id
 * @returns {HTMLDialogElement}
 */
export function openDialog(id) {
  const dialog = /** @type {HTMLDialogElement} */ (byId(id));
  setText(`${id}-problem`, "");
  if (!dialog.open) dialog.showModal();
  return dialog;
}

/** @param {string} id */
export function closeDialog(id) {
  /** @type {HTMLDialogElement} */ (byId(id)).close();
}

/**
 * @param {string} id
 * @param {(event: Event) => unknown} act
 */
export function onClick(id, act) {
  byId(id).addEventListener("click", act);
}
