// The list of every move, with the gaps between them.

import { withChips } from "../scripts/cards.js";
import { byId, html, nothing, render, repeat } from "../scripts/dom.js";
import { clock } from "../scripts/words.js";
import { mark, markOf } from "./marks.js";

/** @typedef {import("./shapes.js").Step} Step */

const [sheet, list] = [byId("sheet"), byId("moves")];

/** @param {Step | undefined} step None is the deal. */
export function anchor(step) {
  return step ? `#move-${step.id}` : "#deal";
}

/** @param {import("./shapes.js").Story} review */
export function drawMoves({ steps, gaps, summary }) {
  const waiting = [...gaps].sort((a, b) => a.start - b.start);
  const gapsBefore = (/** @type {number} */ time) =>
    waiting
      .splice(0, waiting.filter(({ start }) => start < time).length)
      .map(({ words }) => html`<li class="aside">${mark("gap")} ${words}</li>`);
  const opening = gapsBefore(0);
  const rows = steps.map((step) => [gapsBefore(step.time ?? 0), row(step)]);
  const moves = repeat(
    steps,
    ({ id }) => id,
    (_, n) => rows[n],
  );
  const items = html`${opening}
    <li>
      <a href=${anchor(undefined)} tabindex="-1"><span></span><span>The deal</span></a>
    </li>
    ${moves} ${gapsBefore(Infinity)}
    <li class="result">${summary.result ?? "The game was not finished."}</li>`;
  render(items, list);
}

/**
 * Only the list is scrolled, and never the page.
 * @param {number} index
 */
export function pointAtMove(index) {
  const row = list.querySelectorAll("a")[index + 1];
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
  const words = step.taken_back ? html`<s>${withChips(step.words)}</s>` : withChips(step.words);
  const edited = step.changed_by ? html`<span class="tag">changed</span>` : nothing;
  return html`<li>
    <a href=${anchor(step)} tabindex="-1">
      <span class="number">${step.number || ""}</span>
      <span class=${step.number ? "" : "hint"}>${words}${edited}</span>
      ${kind ? mark(kind) : html`<span></span>`}
      <span class="number">${step.time === null ? "" : clock(step.time)}</span>
    </a>
  </li>`;
}
