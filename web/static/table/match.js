// The standings, and what follows the end of a game or a match.

import { ask } from "../scripts/asking.js";
import { byId, html, keyed, nothing, render, setText } from "../scripts/dom.js";
import { tr, trn } from "../scripts/language.js";
import { offer } from "../scripts/sheets.js";
import { standingsTable } from "../scripts/standings.js";
import { act, isReferee, routes, state, tableId } from "./link.js";
import { announce } from "./sound.js";

/** The result that was last met. Null until the first snapshot. @type {string | null} */
let met = null;

export function showMatch() {
  const { match, game } = state;
  const result = [game.result, match?.result].filter(Boolean).join(" ");
  if (result && met !== null && met !== result) announce("done", result);
  met = result;
  byId("match").hidden = !match || !(match.games || match.note || result);
  document.body.dataset.ending = `${Boolean(result)}`;
  const choices = isReferee ? nextChoices() : [];
  byId("next").hidden = !choices.length;
  render(choices, byId("next"));
  if (!match) return;
  const title = match.result
    ? trn(
        "Final standings, after {count} game",
        "Final standings, after {count} games",
        match.games,
      )
    : trn("Standings, after {count} game", "Standings, after {count} games", match.games);
  setText("match-title", title);
  render(standingsTable(match), byId("standings"));
}

export function askToEndMatch() {
  const hint = state.game.result ? "" : tr("The game that is being played will not count.");
  offer(
    tr("End the match?"),
    [[tr("End it, and show the standings"), () => act("end-match")]],
    hint,
  );
}

export function askToDealAgain() {
  const hint = tr("This game is kept as it stands, and does not count in the match.");
  if (state.game.result || !state.game.moves.length) act("next-deal");
  else offer(tr("Deal again?"), [[tr("Leave this game unfinished"), () => act("next-deal")]], hint);
}

export function askToClose() {
  const close = async () => (await ask(routes, {}, { method: "DELETE" })) && location.assign("/");
  offer(tr("Close this table?"), [[tr("Close it"), close]], tr("Its games are kept, under Games."));
}

function nextChoices() {
  const { match, game, status } = state;
  const choice = (/** @type {string} */ words, /** @type {() => void} */ then, kind = "") =>
    keyed(words, html`<button class=${kind} @click=${then}>${words}</button>`);
  const next = (/** @type {string} */ words) => choice(words, () => act("next-deal"), "primary");
  const review = choice(tr("Review this game"), async () => {
    if (await act("next-deal")) location.assign(`/games/${game.id}`);
  });
  if (status.phase === "closed") return [];
  if (status.phase === "failed") return [choice(tr("Try again"), () => act("go-on"), "primary")];
  if (status.phase === "ended")
    return [next(tr("Play it again")), game.moves.length ? review : nothing];
  if (status.phase === "over" || match?.result) {
    const games = html`<a class="button" href="/games?match=t${tableId}-${match?.number}"
      >${tr("Its games")}</a
    >`;
    const undo =
      status.phase === "over" ? choice(tr("Carry on after all"), () => act("go-on")) : nothing;
    return [next(tr("New match")), games, undo, choice(tr("Close"), askToClose)];
  }
  if (match?.must_cut.length) {
    const deals = (/** @type {string} */ dealer) => () => act("next-deal", { dealer });
    return match.must_cut.map((name) =>
      choice(tr("{who} deals", { who: name }), deals(name), "primary"),
    );
  }
  if (game.result)
    return [next(tr("Next deal")), review, choice(tr("End the match"), askToEndMatch)];
  return game.is_locked
    ? [choice(tr("Agree a drawn game"), () => act("agree-draw"), "primary")]
    : [];
}
