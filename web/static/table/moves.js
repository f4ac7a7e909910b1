// The moves, calls and gaps so far, newest first.

import { callSummary, reopen } from "./alert.js";
import { withChips } from "./cards.js";
import { byId, html } from "./dom.js";

/** @param {import("./shapes.js").Game} game */
export function showMoves({ moves, calls, gaps }) {
  const rows = [
    ...moves.map((move) => ({ time: move.time, row: moveRow(move) })),
    ...calls.map((call) => ({ time: call.time, row: callRow(call) })),
    ...gaps.map((gap) => ({ time: gap.time, row: gapRow(gap) })),
  ];
  rows.sort((a, b) => a.time - b.time).reverse();
  const focused = document.activeElement?.id;
  byId("no-moves").hidden = rows.length > 0;
  byId("moves").replaceChildren(...rows.map(({ row }) => row));
  if (focused?.startsWith("call-")) document.getElementById(focused)?.focus();
}

/** @param {import("./shapes.js").Move} move */
function moveRow({ time, words, taken_back, called, unsure }) {
  return html(
    "li",
    { class: "move" },
    clock(time),
    html(
      "span",
      {},
      html(taken_back ? "s" : "span", {}, ...withChips(words)),
      called && html("span", { class: "tag foul" }, "foul"),
      unsure && html("span", { class: "tag unsure" }, "unsure"),
      taken_back && html("span", { class: "tag" }, "taken back"),
    ),
  );
}

/** @param {import("./shapes.js").Call} call */
function callRow(call) {
  const attributes = { id: `call-${call.id}`, type: "button", "data-status": call.status };
  const button = html("button", attributes, ...callSummary(call));
  button.addEventListener("click", () => reopen(call.id));
  return html("li", { class: "call" }, clock(call.time), button);
}

/** @param {import("./shapes.js").Gap} gap */
function gapRow({ time, words }) {
  return html("li", { class: "gap" }, clock(time), html("span", {}, words));
}

/** @param {number} time In seconds. */
function clock(time) {
  const seconds = `${Math.floor(time % 60)}`.padStart(2, "0");
  return html("span", { class: "clock" }, `${Math.floor(time / 60)}:${seconds}`);
}
