// The latest moves, with the calls and gaps among them, newest first.

import { withChips } from "../scripts/cards.js";
import { byId, html, keysFrom, nothing, render, repeat } from "../scripts/dom.js";
import { tr } from "../scripts/language.js";
import { clock } from "../scripts/words.js";
import { callSummary, reopen } from "./call.js";
import { fixMove } from "./fixes.js";
import { isReferee, state } from "./link.js";

export function showMoves() {
  const { moves, calls, gaps } = state.game;
  const rows = [
    ...moves.map((move) => ({ kind: "move", time: move.time, words: moveWords(move) })),
    ...calls.map((call) => ({ kind: "call", time: call.time, words: callButton(call) })),
    ...gaps.map(({ time, words }) => ({ kind: "gap", time, words: html`<span>${words}</span>` })),
  ];
  rows.sort((one, other) => one.time - other.time).reverse();
  byId("no-moves").hidden = rows.length > 0;
  byId("moves-hint").hidden = !(isReferee && moves.length);
  render(repeat(rows, keysFrom(rows.map(({ kind, time }) => kind + time)), row), byId("moves"));
}

/** @param {{kind: string, time: number, words: import("../scripts/dom.js").Content}} row */
function row({ kind, time, words }) {
  return html`<li class=${kind}><span class="clock">${clock(time)}</span>${words}</li>`;
}

/** @param {import("../shapes.js").MoveJson} move */
function moveWords(move) {
  const words = withChips(move.words);
  const tagged = [
    move.taken_back ? html`<s>${words}</s>` : html`<span>${words}</span>`,
    move.called ? html`<span class="tag foul">${tr("foul")}</span>` : nothing,
    move.unsure ? html`<span class="tag unsure">${tr("unsure")}</span>` : nothing,
    move.taken_back ? html`<span class="tag">${tr("taken back")}</span>` : nothing,
  ];
  if (!isReferee) return html`<span>${tagged}</span>`;
  return html`<button @click=${() => fixMove(move)}>${tagged}</button>`;
}

/** @param {import("../shapes.js").CallJson} call */
function callButton(call) {
  return html`<button @click=${() => reopen(call.id)}>${callSummary(call)}</button>`;
}
