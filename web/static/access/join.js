// The dialog that lets a phone or a television join: a QR code, and what its browser will say.

import { ask, sleep } from "../scripts/asking.js";
import { button, html, loadStyle, redraw } from "../scripts/dom.js";
import { openSheet, retitle } from "../scripts/sheets.js";

const POLL_MS = 1500; // How soon the dialog notices that the device has joined.

/**
 * @typedef {object} Invitation
 * @property {"referee" | "player" | "viewer" | "camera"} role
 * @property {number | null} [table]
 * @property {number | null} [seat]
 * @property {number | null} [camera]
 * @property {string} [title]
 */

/** @typedef {Invitation & {id: number, for: string, url: string, was_used: boolean}} Link */

/**
 * @typedef {object} AccessState
 * @property {string | null} origin Null while LAN access is off.
 * @property {string} address
 * @property {string[]} addresses
 * @property {string | null} fingerprint
 * @property {Link[]} links
 */

export const POWERS = {
  referee: "Can do all that this laptop can, and delete games.",
  player: "Can watch, call a foul and ask for hints, from one seat.",
  viewer: "Can watch, and change nothing.",
  camera: "Can send its picture, and see nothing.",
};

loadStyle("access/join.css");

/**
 * Turns LAN access on, and shows the link for a role. The caller may close the dialog.
 * @param {Invitation} invitation
 */
export function showJoinLink({ title, ...holder }) {
  const body = html("div", { class: "join-body" }, html("p", {}, "Turning on LAN access…"));
  const status = html("p", { class: "join-status", role: "status" });
  const problem = html("p", { class: "problem", role: "alert" });
  const done = button({ class: "primary" }, () => dialog.close(), "Done");
  const dialog = openSheet(title ?? "Join", body, problem, html("footer", {}, status, done));
  dialog.classList.add("join");

  async function follow() {
    const isOn = await ask("/page/access/lan", { on: true }, { problem });
    const issued = isOn && (await ask("/page/access/links", holder, { problem }));
    let drawn = "";
    while (issued && dialog.open) {
      /** @type {AccessState | null} */
      const state = await ask("/page/access", undefined, { problem });
      const link = state?.links.find(({ id }) => id === issued.id);
      if (state && link?.url) {
        retitle(dialog, title ?? link.for);
        if (drawn !== link.url)
          redraw(body, code(link), steps(link, issued.short_path, state, problem));
        drawn = link.url;
        const news = link.was_used ? "✓ A device has opened this link." : "Waiting for a device…";
        if (status.textContent !== news) status.textContent = news;
      }
      await sleep(POLL_MS);
    }
    if (!issued) body.remove();
  }

  follow();
  return dialog;
}

/** @param {Link} link */
function code(link) {
  // The address is in the query only so that the picture is fetched again when it changes.
  const src = `/page/access/links/${link.id}.svg?${new URL(link.url).host}`;
  const copy = button(
    {},
    async () => {
      await navigator.clipboard.writeText(link.url);
      copy.textContent = "Copied";
    },
    "Copy the link",
  );
  return html(
    "div",
    { class: "join-code" },
    html("img", { src, alt: "The link as a QR code", width: 300, height: 300 }),
    html("code", {}, link.url),
    copy,
  );
}

/**
 * @param {Link} link
 * @param {string | null} shortPath
 * @param {AccessState} state
 * @param {HTMLElement} problem
 */
function steps(link, shortPath, state, problem) {
  const offline = "This computer is on no network. Join a Wi-Fi or a phone’s hotspot.";
  return html(
    "div",
    { class: "join-steps" },
    !state.addresses.length && html("p", { class: "problem" }, offline),
    html(
      "ol",
      {},
      html("li", {}, "Put the phone on the same Wi-Fi as this computer. It needs no internet."),
      html("li", {}, "Point its camera at the code, and open the link."),
      html(
        "li",
        {},
        html("strong", {}, "It will warn that the connection is not private."),
        " That is expected: Juse made its own certificate, which no phone has met before.",
        html(
          "ul",
          {},
          html("li", {}, "iPhone: ", taps("Show Details"), ", then ", taps("visit this website")),
          html("li", {}, "Android: ", taps("Advanced"), ", then ", taps("Proceed")),
        ),
      ),
    ),
    shortPath &&
      html(
        "p",
        {},
        "On a television, type this within 10 minutes: ",
        html("b", { class: "join-short" }, state.origin, shortPath),
      ),
    html("p", { class: "hint" }, `Whoever has this link ${POWERS[link.role].replace("C", "c")}`),
    help(state, problem),
  );
}

/** @param {string} label */
function taps(label) {
  return html("b", {}, label);
}

/**
 * @param {AccessState} state
 * @param {HTMLElement} problem
 */
function help({ address, addresses }, problem) {
  const others = addresses
    .filter((other) => other !== address)
    .map((other) =>
      button({}, () => ask("/page/access/lan", { address: other }, { problem }), other),
    );
  return html(
    "details",
    {},
    html("summary", {}, "The page does not open?"),
    html(
      "ul",
      {},
      html(
        "li",
        {},
        "If this computer’s firewall asks about Python, allow it on private networks.",
      ),
      html("li", {}, "Guest, hotel and school Wi-Fi often keep devices apart. Use a hotspot."),
      html("li", {}, "Turn off any VPN on either device."),
      others.length > 0 && html("li", {}, "Try another of this computer’s addresses: ", ...others),
    ),
  );
}
