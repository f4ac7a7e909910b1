// The whole game as a bar, by time where it has times and else by step, with its marks.

import { inWords } from "../scripts/cards.js";
import { byId, find, html, nothing, render } from "../scripts/dom.js";
import { tr } from "../scripts/language.js";
import { clock } from "../scripts/words.js";
import { MARKS, markOf } from "./marks.js";

/** @typedef {import("./replay.js").Replay} Replay */

const bar = byId("timeline");
let [start, length, isTimed] = [0, 1, false];

/** @param {Replay} replay */
export function followPointer(replay) {
  const scrub = (/** @type {PointerEvent} */ event) => {
    const { left, width } = bar.getBoundingClientRect();
    const place = start + length * Math.max(0, Math.min(1, (event.clientX - left) / width));
    if (isTimed) replay.seek(place);
    else replay.goTo(Math.round(place));
  };
  bar.addEventListener("pointerdown", (event) => {
    const step = event.target instanceof HTMLElement && event.target.dataset.step;
    if (step) return replay.goTo(Number(step));
    bar.setPointerCapture(event.pointerId);
    scrub(event);
  });
  bar.addEventListener("pointermove", (event) => {
    if (bar.hasPointerCapture(event.pointerId)) scrub(event);
  });
}

/** @param {import("../shapes.js").ReviewJson} review */
export function drawTimeline({ steps, footage, gaps }) {
  const times = steps.flatMap(({ seen_at }) => seen_at ?? []);
  isTimed = footage.length > 0 || 2 * times.length > steps.length;
  const ends = [...times, ...footage.flatMap(({ start, end }) => [start, end])];
  start = isTimed ? ends.reduce((a, b) => Math.min(a, b)) : -1;
  length = (isTimed ? ends.reduce((a, b) => Math.max(a, b)) - start : steps.length) || 1;
  let latest = start;
  const marks = steps.map((step, index) => {
    const kind = markOf(step);
    latest = step.seen_at ?? latest;
    if (!kind) return nothing;
    const { sign, name } = MARKS[kind];
    return html`<span
      class="mark ${kind}"
      role="img"
      aria-label=${name}
      title="${name}: ${inWords(step.words)}"
      data-step=${index}
      .style="left: ${along(isTimed ? latest : index)}"
      >${sign}</span
    >`;
  });
  const blanks = (isTimed ? gaps : []).map((gap) => {
    const style = `left: ${along(gap.start)}; width: ${(100 * (gap.end - gap.start)) / length}%`;
    return html`<span class="blank" title=${gap.words} .style=${style}></span>`;
  });
  bar.ariaValueMin = "0";
  bar.ariaValueMax = `${steps.length}`;
  render(html`${blanks}<span class="head"></span>${marks}`, bar);
}

/** @param {Replay} replay */
export function moveHead({ index, time, review }) {
  find(bar, ".head").style.left = along(isTimed ? time : index);
  if (bar.ariaValueNow === `${index + 1}`) return;
  const words = index < 0 ? tr("The deal") : inWords(review.steps[index].words);
  bar.ariaValueNow = `${index + 1}`;
  bar.ariaValueText = isTimed ? `${clock(time)}, ${words}` : words;
}

/** @param {number} place */
function along(place) {
  return `${Math.max(0, Math.min(100, (100 * (place - start)) / length))}%`;
}
