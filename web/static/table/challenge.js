// Where players call: the button, and the referee's ruling unless that is a call.

import { ask } from "../scripts/asking.js";
import { withChips } from "../scripts/cards.js";
import { byId, html, onClick, render, setText } from "../scripts/dom.js";
import { tr, trn } from "../scripts/language.js";
import { reopen } from "./call.js";
import { showFalseCall } from "./false-call.js";
import { act, isReferee, isTelevision, ownSeat, routes, state, visitor } from "./link.js";
import { announce } from "./sound.js";

const RULING_MS = 6000; // Long enough to check the last moves against the table.
const MOVES_SHOWN = 3; // About as far back as a challenge reaches.

const dialog = /** @type {HTMLDialogElement} */ (byId("ruling"));

/** The latest ruling that this page has met. Null until the first snapshot. @type {string | null} */
let met = null;
let closeTimer = 0;

export function showChallenge() {
  const { terms, game, challenge, status } = state;
  const isAllowed = visitor.role !== "viewer" && !isTelevision && terms.style === "players";
  const hasLeft = Boolean(game.table?.seats[ownSeat() ?? -1]?.has_left);
  byId("challenge").hidden =
    !isAllowed || hasLeft || !game.table || ["over", "closed"].includes(status.phase);
  setText("challenge-word", terms.word);
  showFalseCall();
  const latest = JSON.stringify([game.id, challenge && { ...challenge, false_call: null }]);
  const isNews = met !== null && met !== latest;
  met = latest;
  if (!isNews) return;
  clearTimeout(closeTimer);
  if (!challenge || challenge.call) {
    dialog.close();
    const call = /** @type {HTMLDialogElement} */ (byId("call"));
    if (challenge?.call && !call.open) reopen(challenge.call);
    return;
  }
  const [title, why] = wordsFor(challenge);
  const caller = { who: challenge.by ?? "", call: terms.word };
  const calls = challenge.by
    ? trn("{who} calls “{call}”", "{who} call “{call}”", 1, caller)
    : tr("Somebody calls “{call}”", caller);
  setText("ruling-by", calls);
  setText("ruling-title", title);
  render(why, byId("ruling-why"));
  const moves = game.moves.filter((move) => !move.taken_back).slice(-MOVES_SHOWN);
  const rows = moves.map(({ words }) => html`<li>${withChips(words)}</li>`);
  render(rows, byId("ruling-moves"));
  byId("ruling-live").hidden = terms.by_taps;
  byId("ruling-confirm").hidden = !(challenge.ruling === "unsure" && isReferee);
  if (!dialog.open) dialog.showModal();
  dialog.focus();
  if (challenge.ruling !== "looking") announce("gentle", title);
  if (challenge.ruling === "no-foul" && !challenge.false_call)
    closeTimer = setTimeout(() => dialog.close(), RULING_MS);
}

/**
 * @param {import("../shapes.js").ChallengeJson} challenge
 * @returns {[string, import("../scripts/dom.js").Content]}
 */
function wordsFor({ ruling, foul, false_call }) {
  if (ruling === "looking") return [tr("Looking…"), tr("Hands clear of the cards, please.")];
  if (false_call)
    return [tr("No foul."), tr("Whoever calls when there was no foul takes the penalty.")];
  if (!foul)
    return [
      tr("No foul."),
      tr("None of the last moves can be called. A false call costs nothing."),
    ];
  const [title, advice] =
    ruling === "unsure"
      ? [tr("The referee cannot tell."), tr("The table decides whether this happened:")]
      : foul.is_sure
        ? [tr("A foul, but called too late."), tr("The time to call has run out, so this stands:")]
        : [
            tr("Too late to call."),
            tr("The time to call has run out since this may have happened:"),
          ];
  return [title, [advice, " ", withChips(foul.why)]];
}

onClick("challenge", () => ask(`${routes}/challenge`, { game: state.game.id }));
onClick("ruling-close", () => dialog.close());
onClick("ruling-confirm", async () => {
  if (await act("confirm", { time: state.challenge?.foul?.time })) dialog.close();
});
