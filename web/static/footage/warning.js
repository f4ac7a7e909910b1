// Tells the referee, on any page, when video is about to be deleted or cannot be recorded.

import { peek } from "../scripts/asking.js";
import { button, html, loadStyle } from "../scripts/dom.js";

const POLL_MS = 20_000;

/**
 * @typedef {object} Status
 * @property {number} used_bytes
 * @property {number} cap_bytes
 * @property {number} free_bytes
 * @property {boolean} is_stopped
 * @property {string | null} warning
 */

/** @param {Status} status */
export function showWarning({ warning, is_stopped: isStopped }) {
  const key = isStopped ? "hid the disk warning" : "hid the cap warning";
  const shown = document.getElementById("footage-warning");
  if (shown?.firstChild?.textContent === `⚠ ${warning}`) return;
  shown?.remove();
  if (!warning || sessionStorage.getItem(key)) return;
  const hide = () => {
    sessionStorage.setItem(key, "yes");
    banner.remove();
  };
  const banner = html(
    "aside",
    { id: "footage-warning", class: "panel", role: "status" },
    html("p", {}, `⚠ ${warning}`),
    html("a", { class: "button", href: "/settings" }, "Settings"),
    button({}, hide, "Hide"),
  );
  document.querySelector("header.site")?.after(banner);
}

export function watchFootage() {
  const look = () => peek("/page/footage").then((status) => status && showWarning(status));
  loadStyle("footage/warning.css");
  look();
  setInterval(look, POLL_MS);
}
