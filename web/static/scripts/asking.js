// Asks the service for something, and shows why if it will not.

import { tr } from "./language.js";

const NOTICE_MS = 8000; // Long enough to read two lines twice.

/**
 * @typedef {object} Asking
 * @property {string} [method] POST with a body, and GET without.
 * @property {HTMLElement} [problem] An empty element for a refusal, which otherwise pops up.
 */

/**
 * @param {string} path
 * @param {object | Blob} [body]
 * @param {Asking} [options]
 * @returns {Promise<any>} The answer's JSON, `{}` for an empty one, or null after a refusal.
 */
export async function ask(path, body, { method = body ? "POST" : "GET", problem } = {}) {
  const isFile = body instanceof Blob;
  const type = isFile ? "application/octet-stream" : "application/json";
  let cause = tr("Juse does not answer");
  problem?.replaceChildren();
  try {
    const response = await fetch(path, {
      method,
      headers: method === "GET" ? {} : { "Content-Type": type }, // Or no preload would match.
      body: isFile ? body : JSON.stringify(body),
    });
    const answer = await response.json().catch(() => ({}));
    if (response.ok) return answer;
    cause = answer.problem ?? tr("Juse refused that ({status})", { status: response.status });
  } catch {
    if (isFile) cause = tr("The file could not be sent. Is it too large?");
  }
  if (problem) problem.textContent = sentence(cause);
  else notify(sentence(cause));
  problem?.scrollIntoView({ block: "nearest" });
  return null;
}

/**
 * For what a page asks by itself, where a failure is no news to whoever is looking.
 * @param {string} path
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>} The answer's JSON, or null.
 */
export function peek(path, signal) {
  return fetch(path, { signal })
    .then((response) => (response.ok ? response.json() : null))
    .catch(() => null);
}

/**
 * A socket does not say why it was shut, so the service is asked whether the link was revoked.
 * @param {{on: (event: string, listener: () => void) => unknown, disconnect: () => unknown}} socket
 * @param {(problem: string) => void} tell
 */
export function whenShutOut(socket, tell) {
  const check = async () => {
    const response = await fetch("/page/visitor").catch(() => null);
    const refusal = response?.status === 403 ? await response.json().catch(() => null) : null;
    if (!refusal?.problem) return;
    socket.disconnect();
    tell(refusal.problem);
  };
  for (const event of ["disconnect", "connect_error"]) socket.on(event, check);
}

/** @param {number} milliseconds */
export function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/**
 * Pops a line up at the top of the screen, above any dialog. The controls are at the foot.
 * @param {string} text
 */
export function notify(text) {
  document.querySelector(".notice")?.remove();
  const notice = Object.assign(document.createElement("p"), { textContent: text });
  Object.assign(notice, { className: "notice", role: "alert", popover: "manual" });
  (document.querySelector("dialog[open]") ?? document.body).append(notice);
  notice.showPopover?.();
  setTimeout(() => notice.remove(), NOTICE_MS);
}

/** @param {string} text */
export function sentence(text) {
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.?!؟…]$/.test(text) ? "" : ".");
}
