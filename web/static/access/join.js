// The dialog that lets a phone or a television join: a QR code, and what its browser will say.

import { ask, sleep } from "../scripts/asking.js";
import { find, html, keyed, loadStyle, nothing, repeat } from "../scripts/dom.js";
import { tr, trDrawn, trp } from "../scripts/language.js";
import { closeButton, drawSheet, openSheet } from "../scripts/sheets.js";

const POLL_MS = 1500; // How soon the dialog notices that the device has joined.

/**
 * @typedef {object} Invitation
 * @property {"referee" | "player" | "viewer" | "camera"} role
 * @property {number | null} [table]
 * @property {string | null} [player]
 * @property {number | null} [camera]
 * @property {string} [title]
 */

/** @typedef {Invitation & {id: number, for: string, url: string, was_used: boolean, expires_at: number | null}} Link */

/**
 * @typedef {object} AccessState
 * @property {string | null} origin Null while LAN access is off.
 * @property {string} address
 * @property {string[]} addresses
 * @property {string | null} fingerprint
 * @property {Link[]} links
 */

export const POWERS = {
  referee: tr("Whoever has this link can do all that this laptop can, and delete games."),
  player: tr("Whoever has this link can watch, call a foul and ask for hints, as one player."),
  viewer: tr("Whoever has this link can watch, and change nothing."),
  camera: tr("Whoever has this link can send its picture, and see nothing."),
};

loadStyle("access/join.css");

/**
 * Turns LAN access on, and shows the link for a role. The caller may close the dialog.
 * @param {Invitation} invitation
 */
export function showJoinLink({ title, ...holder }) {
  const dialog = openSheet(
    title ?? tr("Join"),
    sheet(html`<p>${tr("Turning on LAN access…")}</p>`),
    "join",
  );
  const problem = find(dialog, "[role=alert]");
  const setAddress = (/** @type {string} */ address) =>
    ask("/page/access/lan", { address }, { problem });
  const setLasting = (/** @type {{target: HTMLInputElement}} */ { target }) =>
    ask("/page/access/links", { ...holder, lasting: target.checked }, { problem });

  async function follow() {
    const isOn = await ask("/page/access/lan", { on: true }, { problem });
    const issued = isOn && (await ask("/page/access/links", holder, { problem }));
    if (!issued) drawSheet(dialog, title ?? tr("Join"), sheet(null));
    while (issued && dialog.open) {
      /** @type {AccessState | null} */
      const state = await ask("/page/access", undefined, { problem });
      const link = state?.links.find(({ id }) => id === issued.id);
      if (state && link?.url) {
        const lasting = html`<label class="join-lasting">
          <input type="checkbox" .checked=${link.expires_at === null} @change=${setLasting} />
          ${tr("Keep this link after this evening")}
        </label>`;
        const body = [code(link, lasting), steps(link, issued.short_path, state, setAddress)];
        const news = link.was_used
          ? tr("✓ A device has opened this link.")
          : tr("Waiting for a device…");
        drawSheet(dialog, title ?? link.for, sheet(keyed(link.url, body), news));
      }
      await sleep(POLL_MS);
    }
  }

  follow();
  return dialog;
}

/** @param {import("../scripts/dom.js").Content} body */
function sheet(body, news = "") {
  return html`<div class="join-body" ?hidden=${!body}>${body}</div>
    <p class="problem" role="alert"></p>
    <footer>
      <p class="join-status" role="status">${news}</p>
      ${closeButton(tr("Done"), "primary")}
    </footer>`;
}

/**
 * @param {Link} link
 * @param {import("../scripts/dom.js").Content} lasting
 */
function code({ id, url }, lasting) {
  // The address is in the query only so that the picture is fetched again when it changes.
  const src = `/page/access/links/${id}.svg?at=${new URL(url).host}`;
  const copy = async (/** @type {{target: Element}} */ { target }) => {
    await navigator.clipboard.writeText(url);
    target.textContent = tr("Copied");
  };
  return html`<div class="join-code">
    <img src=${src} alt=${tr("The link as a QR code")} width="300" height="300" />
    <code dir="ltr">${url}</code> <button @click=${copy}>${tr("Copy the link")}</button> ${lasting}
  </div>`;
}

/**
 * @param {Link} link
 * @param {string | null} shortPath
 * @param {AccessState} state
 * @param {(address: string) => unknown} setAddress
 */
function steps({ role }, shortPath, { origin, address, addresses }, setAddress) {
  const offline = tr("This computer is on no network. Join a Wi-Fi or a phone’s hotspot.");
  const short = html`<b class="join-short" dir="ltr">${origin}${shortPath}</b>`;
  const others = addresses.filter((other) => other !== address);
  const tries = repeat(
    others,
    String,
    (other) => html`<button @click=${() => setAddress(other)}>${other}</button>`,
  );
  return html`<div class="join-steps">
    ${addresses.length ? nothing : html`<p class="problem">${offline}</p>`}
    <ol>
      <li>${tr("Put the phone on the same Wi-Fi as this computer. It needs no internet.")}</li>
      <li>${tr("Point its camera at the code, and open the link.")}</li>
      <li>
        <strong>${tr("It will warn that the connection is not private.")}</strong>
        ${tr("That is expected: Juse made its own certificate, which no phone has met before.")}
        <ul>
          <li>${taps(tr("iPhone"), trp("a button in Safari", "Show Details"), trp("a link in Safari", "visit this website"))}</li>
          <li>${taps(tr("Android"), trp("a button in Chrome", "Advanced"), trp("a link in Chrome", "Proceed"))}</li>
        </ul>
      </li>
    </ol>
    ${shortPath ? html`<p>${trDrawn("On a television, type this within 10 minutes: {address}", { address: short })}</p>` : nothing}
    <p class="hint">${POWERS[role]}</p>
    <details>
      <summary>${tr("The page does not open?")}</summary>
      <ul>
        <li>${tr("If this computer’s firewall asks about Python, allow it on private networks.")}</li>
        <li>${tr("Guest, hotel and school Wi-Fi often keep devices apart. Use a hotspot.")}</li>
        <li>${tr("Turn off any VPN on either device.")}</li>
        <li ?hidden=${!others.length}>${trDrawn("Try another of this computer’s addresses: {addresses}", { addresses: tries })}</li>
      </ul>
    </details>
  </div>`;
}

/**
 * @param {string} phone
 * @param {...string} labels
 */
function taps(phone, ...labels) {
  const [first, second] = labels.map((label) => html`<b>${label}</b>`);
  return trDrawn("{phone}: {first}, then {second}", { phone, first, second });
}
