// The list of every move, with the gaps between them.

import { withChips } from "../scripts/cards.js";
import { byId, html, nothing, render, repeat } from "../scripts/dom.js";
import { tr, trp } from "../scripts/language.js";
import { clock, number } from "../scripts/words.js";
import { mark, markOf } from "./marks.js";

/** @typedef {import("../shapes.js").StepJson} Step */

const NEARBY_STEPS = 30; // To each side of one: more than the list has room to show.

const [sheet, list] = [byId("sheet"), byId("moves")];

/** @param {Step | undefined} step None is the deal. */
export function anchor(step) {
  return step ? `#move-${step.id}` : "#deal";
}

/**
 * @param {import("../shapes.js").ReviewJson} review
 * @param {number} [near] The index of a step. The moves that are far from it are left out.
 */
export function drawMoves({ steps, gaps, summary }, near) {
  const waiting = [...gaps].sort((a, b) => a.start - b.start);
  const gapsBefore = (/** @type {number} */ time) => {
    const later = waiting.findIndex(({ start }) => start >= time);
    return waiting.splice(0, later < 0 ? waiting.length : later);
  };
  const opening = gapsBefore(0).map(row);
  const shown = steps.filter((_, n) => Math.abs(n - (near ?? n)) < NEARBY_STEPS);
  const entries = [...shown.flatMap((step) => [...gapsBefore(step.time ?? 0), step]), ...waiting];
  const moves = repeat(entries, (entry) => ("id" in entry ? entry.id : entry), row);
  const result = summary.impossible?.words ?? summary.result ?? tr("The game was not finished.");
  const items = html`${opening}
    <li>
      <a href=${anchor(undefined)} tabindex="-1"><span></span><span>${tr("The deal")}</span></a>
    </li>
    ${moves}
    <li class="result">${result}</li>`;
  render(items, list);
}

/**
 * Only the list is scrolled, and never the page.
 * @param {Step | undefined} step
 */
export function pointAtMove(step) {
  const row = list.querySelector(`[href="${anchor(step)}"]`);
  if (!(row instanceof HTMLElement)) return;
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  list.querySelector("[tabindex='0']")?.setAttribute("tabindex", "-1");
  Object.assign(row, { ariaCurrent: "step", tabIndex: 0 });
  if (list.contains(document.activeElement)) row.focus({ preventScroll: true });
  const [own, room] = [row.getBoundingClientRect(), sheet.getBoundingClientRect()];
  if (own.top < room.top + own.height || own.bottom > room.bottom - own.height) {
    sheet.scrollTop += own.top - room.top - (room.height - own.height) / 2;
  }
}

/** @param {Step | {words: string}} step Or a gap. */
function row(step) {
  if (!("id" in step)) return html`<li class="aside">${mark("gap")} ${step.words}</li>`;
  const kind = markOf(step);
  const words = step.taken_back ? html`<s>${withChips(step.words)}</s>` : withChips(step.words);
  const edited = step.changed_by
    ? html`<span class="tag">${trp("a move", "changed")}</span>`
    : nothing;
  return html`<li>
    <a href=${anchor(step)} tabindex="-1">
      <span class="number">${step.number ? number(step.number) : ""}</span>
      <span class=${step.number ? "" : "hint"}>${words}${edited}</span>
      ${kind ? mark(kind) : html`<span></span>`}
      <span class="number">${step.time === null ? "" : clock(step.time)}</span>
    </a>
  </li>`;
}
