// The latest moves, with the calls and gaps among them, newest first.

import { withChips } from "../scripts/cards.js";
import { button, byId, html, redraw } from "../scripts/dom.js";
import { callSummary, reopen } from "./call.js";
import { fixMove } from "./fixes.js";
import { isReferee, state } from "./link.js";

export function showMoves() {
  const { moves, calls, gaps } = state.game;
  const rows = [
    ...moves.map((move) => row("move", move.time, moveWords(move))),
    ...calls.map((call) => row("call", call.time, callButton(call))),
    ...gaps.map((gap) => row("gap", gap.time, html("span", {}, gap.words))),
  ];
  rows.sort((one, other) => one.time - other.time).reverse();
  byId("no-moves").hidden = rows.length > 0;
  byId("moves-hint").hidden = !(isReferee && moves.length);
  redraw(byId("moves"), ...rows.map(({ item }) => item));
}

/** @param {import("./shapes.js").Move} move */
function moveWords(move) {
  const words = [
    html(move.taken_back ? "s" : "span", {}, ...withChips(move.words)),
    move.called && html("span", { class: "tag foul" }, "foul"),
    move.unsure && html("span", { class: "tag unsure" }, "unsure"),
    move.taken_back && html("span", { class: "tag" }, "taken back"),
  ];
  if (!isReferee) return html("span", {}, ...words);
  return button({ "data-key": `move ${move.time}` }, () => fixMove(move), ...words);
}

/** @param {import("./shapes.js").Call} call */
function callButton(call) {
  const attributes = { "data-key": `call ${call.id}`, "data-status": call.status };
  return button(attributes, () => reopen(call.id), ...callSummary(call));
}

/**
 * @param {string} kind
 * @param {number} time In seconds.
 * @param {Node} words
 */
function row(kind, time, words) {
  const clock = `${Math.floor(time / 60)}:${`${Math.floor(time % 60)}`.padStart(2, "0")}`;
  return {
    time,
    item: html("li", { class: kind }, html("span", { class: "clock" }, clock), words),
  };
}
