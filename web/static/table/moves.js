// The latest moves, with the calls and gaps among them, newest first.

import { withChips } from "../scripts/cards.js";
import { button, byId, html } from "../scripts/dom.js";
import { clock } from "../scripts/words.js";
import { callSummary, reopen } from "./call.js";
import { fixMove } from "./fixes.js";
import { isReferee, state } from "./link.js";

/** Each row on the page, by what it says: most are the same after a move. @type {Map<string, HTMLElement>} */
let drawn = new Map();

export function showMoves() {
  const { moves, calls, gaps } = state.game;
  const rows = [
    ...moves.map((move) => row("move", move, () => moveWords(move))),
    ...calls.map((call) => row("call", call, () => callButton(call))),
    ...gaps.map((gap) => row("gap", gap, () => html("span", {}, gap.words))),
  ];
  rows.sort((one, other) => one.time - other.time).reverse();
  byId("no-moves").hidden = rows.length > 0;
  byId("moves-hint").hidden = !(isReferee && moves.length);
  const [list, stale] = [byId("moves"), drawn];
  drawn = new Map(rows.map(({ key, item }) => [key, item]));
  for (const [key, item] of stale) if (!drawn.has(key)) item.remove();
  [...drawn.values()].forEach((item, place) => {
    if (list.children[place] !== item) list.insertBefore(item, list.children[place] ?? null);
  });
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
  return button({}, () => fixMove(move), ...words);
}

/** @param {import("./shapes.js").Call} call */
function callButton(call) {
  return button({}, () => reopen(call.id), ...callSummary(call));
}

/**
 * @param {string} kind
 * @param {{time: number}} subject Its time is in seconds.
 * @param {() => Node} words
 */
function row(kind, subject, words) {
  const { time } = subject;
  const key = JSON.stringify([subject, state.terms.layout]);
  const draw = () =>
    html("li", { class: kind }, html("span", { class: "clock" }, clock(time)), words());
  return { time, key, item: drawn.get(key) ?? draw() };
}
