// The settings page's first half: LAN access, and the join links that have been given out.

import { ask, notify } from "../scripts/asking.js";
import { byId, html, onClick, render, repeat, setText } from "../scripts/dom.js";
import { language, tr, trp } from "../scripts/language.js";
import { POWERS, showJoinLink } from "./join.js";

/** @import { AccessState, Invitation, Link } from "./join.js" */

let isOn = false;

/** @param {AccessState | null} state */
function draw(state) {
  if (!state) return;
  isOn = state.origin !== null;
  setText(
    "lan-state",
    isOn
      ? tr("LAN access is on, at {address}. Only a device with a join link is let in.", {
          address: `${state.origin}`,
        })
      : tr("LAN access is off: only this computer can open Juse. An invitation turns it on."),
  );
  setText("lan-switch", isOn ? tr("Turn off") : tr("Turn on"));
  // From a phone, turning it off would leave no way to turn it on again.
  byId("lan-switch").hidden = location.protocol === "https:";
  byId("certificate").hidden = !isOn;
  setText("fingerprint", state.fingerprint ?? "");
  const rows = repeat(state.links, ({ id }) => id, row);
  render(rows, byId("links"));
}

/** @param {Link} link */
function row(link) {
  const { role, table, player, camera } = link;
  const id = `link-${link.id}`;
  const end = link.expires_at && new Date(1000 * link.expires_at);
  const until = end
    ? tr("Until {time}.", { time: end.toLocaleTimeString(language.tag, { timeStyle: "short" }) })
    : trp("a link that does not expire", "Lasting.");
  const show = () => invite({ role, table, player, camera });
  return html`<li class="line">
    <div>
      <strong><bdi id=${id}>${link.for}</bdi></strong>
      <p class="hint">${POWERS[role]} ${until}</p>
    </div>
    <button aria-describedby=${id} @click=${show}>${tr("Show")}</button>
    <button class="danger" aria-describedby=${id} @click=${() => revoke(link)}>${tr("Revoke")}</button>
  </li>`;
}

/** @param {Link} link */
async function revoke(link) {
  const state = await ask(`/page/access/links/${link.id}/revoke`, {});
  if (state) notify(tr("That link no longer works. Inviting again makes a new one."));
  draw(state);
}

/** @param {Invitation} invitation */
function invite(invitation) {
  showJoinLink(invitation).addEventListener("close", refresh);
}

async function refresh() {
  draw(await ask("/page/access"));
}

onClick("lan-switch", async () => draw(await ask("/page/access/lan", { on: !isOn })));
onClick("invite-viewer", () => invite({ role: "viewer" }));
onClick("invite-referee", () => invite({ role: "referee" }));
refresh();
