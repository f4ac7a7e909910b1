// The settings page's first half: LAN access, and the join links that have been given out.

import { ask, notify } from "../scripts/asking.js";
import { button, byId, html, onClick, redraw, setText } from "../scripts/dom.js";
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
      ? `LAN access is on, at ${state.origin}. Only a device with a join link is let in.`
      : "LAN access is off: only this computer can open Juse. An invitation turns it on.",
  );
  setText("lan-switch", isOn ? "Turn off" : "Turn on");
  // From a phone, turning it off would leave no way to turn it on again.
  byId("lan-switch").hidden = location.protocol === "https:";
  byId("certificate").hidden = !isOn;
  setText("fingerprint", state.fingerprint ?? "");
  redraw(byId("links"), ...state.links.map(row));
}

/** @param {Link} link */
function row(link) {
  const { role, table, seat, camera } = link;
  const about = html("bdi", { id: `link-${link.id}` }, link.for);
  /** @param {string} act */
  const named = (act) => ({ "data-key": `${act} ${link.id}`, "aria-describedby": about.id });
  return html(
    "li",
    { class: "line" },
    html("div", {}, html("strong", {}, about), html("p", { class: "hint" }, POWERS[role])),
    button(named("show"), () => invite({ role, table, seat, camera }), "Show"),
    button({ ...named("revoke"), class: "danger" }, () => revoke(link), "Revoke"),
  );
}

/** @param {Link} link */
async function revoke(link) {
  const state = await ask(`/page/access/links/${link.id}/revoke`, {});
  if (state) notify("That link no longer works. Inviting again makes a new one.");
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
