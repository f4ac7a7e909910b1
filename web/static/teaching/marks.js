// Points at the piles that the coach names: on the camera's picture, and on the drawn table.

import { byId, svg } from "../scripts/dom.js";
import { tr, trp } from "../scripts/language.js";
import { drawOver, middleOf } from "../scripts/overlay.js";

/** @type {Record<string, string>} */
const WORDS = { draw: trp("take a card", "Draw"), bare: tr("About here") };
const LETTER_SHARE = 1 / 36; // Of the picture's width.

/**
 * @param {import("../shapes.js").AdviceJson[]} shown
 * @param {number[] | null} size The picture's.
 */
export function pointAt(shown, size) {
  const lit = shown.flatMap((advice) => advice.lit);
  for (const pile of document.querySelectorAll("#position .pile")) {
    const is = (/** @type {[string, unknown]} */ [key, value]) =>
      pile.getAttribute(`data-${key}`) === `${value}`;
    pile.classList.toggle(
      "coached",
      lit.some((each) => Object.entries(each).every(is)),
    );
  }
  if (!size) return;
  const marks = shown.flatMap((advice) => advice.marks ?? []).map((mark) => drawMark(mark, size));
  drawOver(byId("coach-marks"), size, marks);
}

/**
 * @param {import("../shapes.js").MarkJson} mark
 * @param {number[]} size
 */
function drawMark({ corners, role }, [width]) {
  const letter = width * LETTER_SHARE;
  const { x } = middleOf(corners);
  const heights = corners.map((corner) => corner[1]);
  const isAbove = Math.min(...heights) > 2 * letter;
  const y = isAbove ? Math.min(...heights) - letter / 2 : Math.max(...heights) + letter * 1.2;
  const words = `${WORDS[role] ?? tr("Here")} ${isAbove ? "▼" : "▲"}`;
  return svg`<g class="coach-mark" data-role=${role} stroke-width=${letter / 4}>
    <polygon points=${corners.join(" ")} />
    <text x=${x} y=${y} font-size=${letter}>${words}</text>
  </g>`;
}
