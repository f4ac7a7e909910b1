// Tells the referee, on any page, when video is about to stop or cannot be recorded.

import { peek } from "../scripts/asking.js";
import { byId, html, loadStyle, nothing, render } from "../scripts/dom.js";
import { tr } from "../scripts/language.js";

const POLL_MS = 20_000;

/**
 * @typedef {object} Status
 * @property {number} used_bytes
 * @property {number} cap_bytes
 * @property {number} free_bytes
 * @property {number} oldest_bytes
 * @property {boolean} is_stopped
 * @property {string | null} warning
 */

/** @param {Status} status */
export function showWarning({ warning, is_stopped: isStopped }) {
  const key = isStopped ? "hid the disk warning" : "hid the cap warning";
  const banner = byId("footage-warning");
  const hide = () => {
    sessionStorage.setItem(key, "yes");
    banner.hidden = true;
  };
  const words = html`<p>⚠ ${warning}</p>
    <a class="button" href="/settings">${tr("Make room")}</a> <button @click=${hide}>${tr("Hide")}</button>`;
  banner.hidden = !warning || sessionStorage.getItem(key) !== null;
  render(banner.hidden ? nothing : words, banner);
}

export function watchFootage() {
  const look = () => peek("/page/footage").then((status) => status && showWarning(status));
  loadStyle("footage/warning.css");
  look();
  setInterval(look, POLL_MS);
}
