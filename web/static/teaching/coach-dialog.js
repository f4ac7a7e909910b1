// Chooses who is coached and how much, and sends a learner's hints to their phone.

import { showJoinLink } from "../access/join.js";
import { ask } from "../scripts/asking.js";
import { byId, html, keyed, nothing } from "../scripts/dom.js";
import { checkbox, select } from "../scripts/forms.js";
import { tr } from "../scripts/language.js";
import { closeButton, drawSheet } from "../scripts/sheets.js";
import { rulesAddress } from "./choice.js";
import { LEVELS, aloudSwitch } from "./prompter.js";

/** @typedef {import("../shapes.js").CoachingJson} Coaching */
/** @typedef {import("../shapes.js").CoachedSeatJson} CoachedSeat */

const ABOUT = tr("A learner is told what to do, is never hurried, and is corrected gently.");
const SECRET = tr("Each learner enters their hand on their own phone, where nobody else sees it.");

/**
 * @param {number} table Its id.
 * @param {Coaching & {layout?: string}} coach
 * @param {CoachedSeat[]} seats Those that the visitor is concerned with.
 * @param {string} role
 */
export function drawCoachDialog(table, coach, seats, role) {
  const isReferee = role === "referee";
  const about = html`<p class="hint">${ABOUT} ${coach.hand_size ? SECRET : ""}</p>`;
  const rows = seats.map((seat) => keyed(seat.name, row(table, seat, isReferee)));
  const penalty = checkbox(tr("Learners pay the penalty for a slip"), coach.penalty, ({ target }) =>
    ask(`/page/tables/${table}/coach/penalty`, { penalty: target.checked }),
  );
  const body = html`${isReferee ? about : nothing} ${role === "viewer" ? nothing : rows}
    ${isReferee ? penalty : nothing} ${aloudSwitch()}
    <div class="choices">
      <a class="button" href=${rulesAddress(coach)} target="_blank">${tr("The rules")}</a>
      ${closeButton(tr("Done"), "primary")}
    </div>`;
  drawSheet(byId("coach-dialog"), tr("Coach"), body);
}

/**
 * @param {number} table
 * @param {CoachedSeat} seat
 * @param {boolean} isReferee
 */
function row(table, { name, level }, isReferee) {
  const levels = isReferee ? { off: tr("No coach"), ...LEVELS } : LEVELS;
  const menu = select(Object.entries(levels), level ?? "off", {
    label: tr("Help for {who}", {who: name}),
    onChange: ({ target }) =>
      ask(`/page/tables/${table}/coach/level`, { name, level: target.value }),
  });
  const title = tr("Hints on {who}'s phone", {who: name});
  const join = () => showJoinLink({ role: "player", table, player: name, title });
  const phone = html`<button aria-label=${title} @click=${join}>${tr("On a phone")}</button>`;
  return html`<div class="coached-seat">
    <bdi>${name}</bdi> ${menu} ${isReferee && level ? phone : nothing}
  </div>`;
}
