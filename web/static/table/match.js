// The standings, and what follows the end of a game or a match.

import { ask } from "../scripts/asking.js";
import { byId, html, keyed, nothing, render, setText } from "../scripts/dom.js";
import { offer } from "../scripts/sheets.js";
import { standingsTable } from "../scripts/standings.js";
import { count } from "../scripts/words.js";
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
  const played = count(match.games, "game");
  setText("match-title", `${match.result ? "Final standings" : "Standings"}, after ${played}`);
  render(standingsTable(match), byId("standings"));
}

export function askToEndMatch() {
  const hint = state.game.result ? "" : "The game that is being played will not count.";
  offer("End the match?", [["End it, and show the standings", () => act("end-match")]], hint);
}

export function askToDealAgain() {
  const hint = "This game is kept as it stands, and does not count in the match.";
  if (state.game.result || !state.game.moves.length) act("next-deal");
  else offer("Deal again?", [["Leave this game unfinished", () => act("next-deal")]], hint);
}

export function askToClose() {
  const close = async () => (await ask(routes, {}, { method: "DELETE" })) && location.assign("/");
  offer("Close this table?", [["Close it", close]], "Its games are kept, under Games.");
}

function nextChoices() {
  const { match, game, status } = state;
  const choice = (/** @type {string} */ words, /** @type {() => void} */ then, kind = "") =>
    keyed(words, html`<button class=${kind} @click=${then}>${words}</button>`);
  const next = (/** @type {string} */ words) => choice(words, () => act("next-deal"), "primary");
  const review = choice("Review this game", async () => {
    if (await act("next-deal")) location.assign(`/games/${game.id}`);
  });
  if (status.phase === "closed") return [];
  if (status.phase === "failed") return [choice("Try again", () => act("go-on"), "primary")];
  if (status.phase === "ended")
    return [next("Play it again"), game.moves.length ? review : nothing];
  if (status.phase === "over" || match?.result) {
    const games = html`<a class="button" href="/games?match=t${tableId}-${match?.number}"
      >Its games</a
    >`;
    const undo =
      status.phase === "over" ? choice("Carry on after all", () => act("go-on")) : nothing;
    return [next("New match"), games, undo, choice("Close", askToClose)];
  }
  if (match?.must_cut.length) {
    const deals = (/** @type {string} */ dealer) => () => act("next-deal", { dealer });
    return match.must_cut.map((name) => choice(`${name} deals`, deals(name), "primary"));
  }
  if (game.result) return [next("Next deal"), review, choice("End the match", askToEndMatch)];
  return game.is_locked ? [choice("Agree a drawn game", () => act("agree-draw"), "primary")] : [];
}
