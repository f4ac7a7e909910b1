// The line at the top: the one thing that the room needs to know now.

import { byId, setText } from "../scripts/dom.js";
import { language, tr } from "../scripts/language.js";
import { dotted, sentences } from "../scripts/words.js";
import { isReferee, ownSeat, players, state } from "./link.js";

/** @typedef {{headline: string, detail: string, notice?: string}} News */

export function showStatus() {
  const { terms, status } = state;
  const style = terms.style === "players" ? tr("players call") : tr("referee calls");
  document.title = dotted(terms.title, tr("Juse"));
  document.body.dataset.input = terms.by_taps ? "taps" : "camera";
  setText("title", terms.title);
  setText("terms", dotted(terms.game_title, ...terms.house_rules, style));
  setText("source", status.source ?? "");
  tell(status.phase, news());
}

/** @param {News} [why] Why the table cannot be watched, if the service says. */
export function showLost(why) {
  const said = why ?? {
    headline: tr("Not connected"),
    detail: tr("Is Juse still running? Trying again."),
  };
  tell(why ? "closed" : "offline", { ...said, notice: said.headline });
  if (why) document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
}

/** @returns {News} */
function news() {
  const { phase, problem } = state.status;
  const { table, result } = state.game;
  const lacking = state.sight?.lacking ?? "";
  switch (phase) {
    case "closed":
      return {
        headline: tr("This table is closed"),
        detail: tr("Its games are kept."),
        notice: tr("Closed"),
      };
    case "failed":
      return {
        headline: tr("The referee has stopped"),
        detail: `${problem}`,
        notice: tr("Stopped"),
      };
    case "paused":
      return {
        headline: tr("Paused"),
        detail: tr("Nothing is judged or recorded."),
        notice: tr("Paused"),
      };
    case "lost": {
      const detail = sentences(problem, tr("Trying again, and the game goes on."));
      return { headline: tr("Camera lost"), detail, notice: tr("Camera lost") };
    }
    case "ended": {
      const detail = table ? "" : sentences(tr("No card table was found in it."), lacking);
      return { headline: result ?? tr("Video ended"), detail, notice: tr("Video ended") };
    }
  }
  const tied = state.match?.must_cut ?? [];
  if (tied.length && !result) {
    const names = new Intl.ListFormat(language.tag).format(tied);
    const detail = tr("A tie: {players} cut, and play one more.", { players: names });
    return { headline: tr("Cut for the deal"), detail };
  }
  if (table) return ending() ?? playing(table.to_move);
  if (phase === "over") return { headline: tr("The match is over"), detail: "" };
  const [first] = state.terms.lineup;
  const advice = lacking || tr("Deal, and keep every pile in view.");
  const detail = sentences(advice, first && tr("{who} plays first.", { who: first }));
  return { headline: tr("Looking for the table"), detail };
}

/** @returns {News | null} */
function ending() {
  const { game, match, terms } = state;
  if (match?.result) return { headline: match.result, detail: game.result ?? "" };
  if (!game.result) return null;
  const gather = terms.by_taps ? "" : tr("Gather the cards: the next game begins by itself.");
  let detail = sentences(tr("{who} deals next.", { who: match?.next_dealer ?? "" }), gather);
  if (match?.must_cut.length)
    detail = tr("A tie: those who lead cut for the deal, and play one more.");
  if (match?.is_uncounted)
    detail = tr("To count this game, name the unread cards among the moves.");
  return { headline: game.result, detail };
}

/**
 * @param {number | null} mover
 * @returns {News}
 */
function playing(mover) {
  const { game, match, terms } = state;
  const dealt = game.moves.length ? "" : tr("{who} deals.", { who: match?.dealer ?? "" });
  if (game.is_locked)
    return { headline: tr("The cards are locked"), detail: tr("They go round for ever.") };
  if (game.calls.some((call) => call.holds_up_result && !call.is_due)) {
    return {
      headline: tr("A last card was a foul"),
      detail: tr("Waive that call, and the game can end."),
    };
  }
  if (terms.style === "players") {
    const how = isReferee
      ? tr("Press the space bar to call “{call}”", { call: terms.word })
      : tr("Nothing is said until you call.");
    return { headline: tr("Watch each other"), detail: sentences(dealt, how) };
  }
  if (mover === null) {
    return {
      headline: game.moves.length ? tr("Play on") : tr("Ready for the first move"),
      detail: dealt,
    };
  }
  const headline =
    mover === ownSeat() ? tr("Your turn") : tr("{who} to play", { who: players()[mover] });
  return { headline, detail: game.may_move_on ? tr("That card may still be moved on.") : dealt };
}

/**
 * @param {string} phase
 * @param {News} news
 */
function tell(phase, { headline, detail, notice = "" }) {
  document.body.dataset.phase = phase;
  setText("headline", headline);
  setText("detail", detail);
  setText("camera-notice", notice);
  byId("camera-notice").hidden = !notice;
}
