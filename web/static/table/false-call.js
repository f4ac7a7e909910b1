// What a false call costs, in the ruling's dialog.

import { withChips } from "../scripts/cards.js";
import { byId, html, nothing, render } from "../scripts/dom.js";
import { tr } from "../scripts/language.js";
import { act, isReferee, players, state } from "./link.js";

export function showFalseCall() {
  const cost = state.challenge?.false_call;
  render(cost ? drawCost(cost) : nothing, byId("ruling-cost"));
}

/** @param {import("../shapes.js").FalseCallJson} cost */
function drawCost({ needs_caller, is_due, steps }) {
  if (needs_caller) {
    const buttons = players().map(
      (name, seat) =>
        html`<button type="button" @click=${() => act("name-caller", { seat })}><bdi>${name}</bdi></button>`,
    );
    return isReferee
      ? html`<p>${tr("Who called?")}</p><div class="choices">${buttons}</div>`
      : nothing;
  }
  if (!is_due) return nothing;
  const paid = async () => (await act("pay-false-call", {})) && byId("ruling-close").click();
  return html`<ol>${steps.map((step) => html`<li>${withChips(step)}</li>`)}</ol>
    <button type="button" class="primary" ?hidden=${!isReferee} @click=${paid}>${tr("It is paid")}</button>`;
}
