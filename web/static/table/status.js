// The line at the top: the one thing that the room needs to know now.

import { byId, setText } from "../scripts/dom.js";
import { isReferee, ownSeat, players, state } from "./link.js";

/** @typedef {{headline: string, detail: string, notice?: string}} News */

export function showStatus() {
  const { terms, status } = state;
  const style = terms.style === "players" ? "players call" : "referee calls";
  document.title = `${terms.title} · Juse`;
  document.body.dataset.input = terms.by_taps ? "taps" : "camera";
  setText("title", terms.title);
  setText("terms", [terms.game_title, ...terms.house_rules, style].join(" · "));
  setText("source", status.source ?? "");
  tell(status.phase, news());
}

/** @param {News} [why] Why the table cannot be watched, if the service says. */
export function showLost(why) {
  const said = why ?? { headline: "Not connected", detail: "Is Juse still running? Trying again." };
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
      return { headline: "This table is closed", detail: "Its games are kept.", notice: "Closed" };
    case "failed":
      return { headline: "The referee has stopped", detail: `${problem}`, notice: "Stopped" };
    case "paused":
      return { headline: "Paused", detail: "Nothing is judged or recorded.", notice: "Paused" };
    case "lost": {
      const detail = `${problem} Trying again, and the game goes on.`;
      return { headline: "Camera lost", detail, notice: "Camera lost" };
    }
    case "ended": {
      const detail = table ? "" : `No card table was found in it. ${lacking}`;
      return { headline: result ?? "Video ended", detail, notice: "Video ended" };
    }
  }
  const tied = state.match?.must_cut ?? [];
  if (tied.length && !result) {
    const detail = `A tie: ${new Intl.ListFormat("en").format(tied)} cut, and play one more.`;
    return { headline: "Cut for the deal", detail };
  }
  if (table) return ending() ?? playing(table.to_move);
  if (phase === "over") return { headline: "The match is over", detail: "" };
  const [first] = state.terms.lineup;
  const advice = lacking || "Deal, and keep every pile in view.";
  const detail = `${advice}${first ? ` ${first} plays first.` : ""}`;
  return { headline: "Looking for the table", detail };
}

/** @returns {News | null} */
function ending() {
  const { game, match, terms } = state;
  if (match?.result) return { headline: match.result, detail: game.result ?? "" };
  if (!game.result) return null;
  const gather = terms.by_taps ? "" : " Gather the cards: the next game begins by itself.";
  let detail = `${match?.next_dealer} deals next.${gather}`;
  if (match?.must_cut.length) detail = "A tie: those who lead cut for the deal, and play one more.";
  if (match?.is_uncounted) detail = "To count this game, name the unread cards among the moves.";
  return { headline: game.result, detail };
}

/**
 * @param {number | null} mover
 * @returns {News}
 */
function playing(mover) {
  const { game, match, terms } = state;
  const dealt = game.moves.length ? "" : `${match?.dealer} deals. `;
  if (game.is_locked)
    return { headline: "The cards are locked", detail: "They go round for ever." };
  if (game.calls.some((call) => call.holds_up_result && !call.is_due)) {
    return { headline: "A last card was a foul", detail: "Waive that call, and the game can end." };
  }
  if (terms.style === "players") {
    const how = isReferee
      ? `Press the space bar to call “${terms.word}”`
      : "Nothing is said until you call.";
    return { headline: "Watch each other", detail: dealt + how };
  }
  if (mover === null) {
    return { headline: game.moves.length ? "Play on" : "Ready for the first move", detail: dealt };
  }
  const headline = mover === ownSeat() ? "Your turn" : `${players()[mover]} to play`;
  return { headline, detail: game.may_move_on ? "That card may still be moved on." : dealt };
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
