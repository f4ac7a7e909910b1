// The list of every move, with the gaps between them.

import { withChips } from "../scripts/cards.js";
import { byId, html, redraw } from "../scripts/dom.js";
import { clock } from "../scripts/words.js";
import { mark, markOf } from "./marks.js";

/** @typedef {import("./shapes.js").Step} Step */

const [sheet, list] = [byId("sheet"), byId("moves")];
/** @type {HTMLElement[]} From the deal on. */
let rows = [];

/** @param {Step | undefined} step None is the deal. */
export function anchor(step) {
  return step ? `#move-${step.id}` : "#deal";
}

/** @param {import("./shapes.js").Story} story */
export function drawMoves({ steps, gaps, summary }) {
  const waiting = [...gaps].sort((a, b) => a.start - b.start);
  const gapsBefore = (/** @type {number} */ time) =>
    waiting
      .splice(0, waiting.filter(({ start }) => start < time).length)
      .map(({ words }) => html("li", { class: "aside" }, mark("gap"), ` ${words}`));
  rows = [link(undefined, html("span"), html("span", {}, "The deal")), ...steps.map(row)];
  const items = document.createDocumentFragment();
  rows.forEach((each, n) =>
    items.append(...gapsBefore(steps[n - 1]?.time ?? 0), html("li", {}, each)),
  );
  const result = html("li", { class: "result" }, summary.result ?? "The game was not finished.");
  redraw(list, items, ...gapsBefore(Infinity), result);
}

/**
 * Only the list is scrolled, and never the page.
 * @param {number} index
 */
export function pointAtMove(index) {
  const row = rows[index + 1];
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  list.querySelector("[tabindex='0']")?.setAttribute("tabindex", "-1");
  Object.assign(row, { ariaCurrent: "step", tabIndex: 0 });
  if (list.contains(document.activeElement)) row.focus({ preventScroll: true });
  const [own, room] = [row.getBoundingClientRect(), sheet.getBoundingClientRect()];
  if (own.top < room.top + own.height || own.bottom > room.bottom - own.height) {
    sheet.scrollTop += own.top - room.top - (room.height - own.height) / 2;
  }
}

/** @param {Step} step */
function row(step) {
  const kind = markOf(step);
  const words = html(step.taken_back ? "s" : "span", {}, ...withChips(step.words));
  const edited = step.changed_by && html("span", { class: "tag" }, "changed");
  return link(
    step,
    html("span", { class: "number" }, step.number ? `${step.number}` : ""),
    html("span", { class: step.number ? "" : "hint" }, words, edited),
    kind ? mark(kind) : html("span"),
    html("span", { class: "number" }, step.time === null ? "" : clock(step.time)),
  );
}

/**
 * @param {Step | undefined} step
 * @param {...HTMLElement} cells
 */
function link(step, ...cells) {
  return html("a", { href: anchor(step), tabindex: -1 }, ...cells);
}
