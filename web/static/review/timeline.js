// The whole game as a bar, by time where it has times and else by step, with its marks.

import { inWords } from "../scripts/cards.js";
import { byId, html, redraw } from "../scripts/dom.js";
import { clock } from "../scripts/words.js";
import { MARKS, mark, markOf } from "./marks.js";

/** @typedef {import("./replay.js").Replay} Replay */

const bar = byId("timeline");
const head = html("span", { class: "head" });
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

/** @param {import("./shapes.js").Story} story */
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
    if (!kind) return null;
    const sign = placed(mark(kind), isTimed ? latest : index);
    sign.title = `${MARKS[kind].name}: ${inWords(step.words)}`;
    sign.dataset.step = `${index}`;
    return sign;
  });
  const blanks = (isTimed ? gaps : []).map((gap) => {
    const blank = placed(html("span", { class: "blank", title: gap.words }), gap.start);
    blank.style.width = `${(100 * (gap.end - gap.start)) / length}%`;
    return blank;
  });
  bar.ariaValueMin = "0";
  bar.ariaValueMax = `${steps.length}`;
  redraw(bar, ...blanks, head, ...marks);
}

/** @param {Replay} replay */
export function moveHead({ index, time, story }) {
  placed(head, isTimed ? time : index);
  if (bar.ariaValueNow === `${index + 1}`) return;
  const words = index < 0 ? "The deal" : inWords(story.steps[index].words);
  bar.ariaValueNow = `${index + 1}`;
  bar.ariaValueText = isTimed ? `${clock(time)}, ${words}` : words;
}

/**
 * @param {HTMLElement} element
 * @param {number} place
 */
function placed(element, place) {
  element.style.left = `${Math.max(0, Math.min(100, (100 * (place - start)) / length))}%`;
  return element;
}
