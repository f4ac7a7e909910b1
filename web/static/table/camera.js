// The camera's picture, with what the referee recognises drawn over it.

import { isLeftOut } from "../play-area/drawing.js";
import { AreaEditor } from "../play-area/editor.js";
import { byId, nothing, render, svg } from "../scripts/dom.js";
import { cardLabels, drawOver, labelHeight, middleOf } from "../scripts/overlay.js";
import { act, isReferee } from "./link.js";

/** @typedef {import("../shapes.js").SeenPileJson["corners"]} Corners */

// A doubtful pile's outline is this much larger than the pile, to stand clear of the card's own.
const DOUBT_SCALE = 1.25;

export const playArea = new AreaEditor(isReferee ? (bounds) => act("play-area", bounds) : null);

/**
 * @param {import("../shapes.js").SightJson | null} sight
 * @param {import("../scripts/position.js").Position | null} table
 */
export function showSight(sight, table) {
  const overlay = byId("overlay");
  playArea.show(sight);
  if (!sight) return render(nothing, overlay);
  const cards = sight.cards.filter(({ corners }) => !isLeftOut(corners, sight.play_area));
  const height = labelHeight(sight.size);
  const hands = sight.hands.map(
    ([x, y, right, bottom]) =>
      svg`<rect class="hand" x=${x} y=${y} width=${right - x} height=${bottom - y} rx=${height} />`,
  );
  const outlines = cards.map(
    ({ corners, held }) =>
      svg`<polygon class=${held ? "held" : "lying"} points=${corners.join(" ")} />`,
  );
  const doubts = sight.piles
    .filter((pile) => pile.doubtful)
    .map(({ corners }) => doubtMark(corners, height));
  const names = (table?.seats ?? []).map(({ name }, seat) =>
    ownerLabel(
      name,
      sight.piles.filter((pile) => pile.seat === seat),
      height,
    ),
  );
  const labels = cardLabels(cards, sight.size);
  drawOver(overlay, sight.size, [hands, outlines, doubts, names, labels]);
}

/**
 * A name goes on the draw pile. A player may be holding that, and then it goes under the discards.
 * @param {string} name
 * @param {import("../shapes.js").SeenPileJson[]} piles That player's.
 * @param {number} height
 */
function ownerLabel(name, piles, height) {
  const pile = piles.find(({ role }) => role === "draw") ?? piles[0];
  if (!pile) return nothing;
  const place = middleOf(pile.corners);
  if (pile.role !== "draw") place.y = Math.max(...pile.corners.map((corner) => corner[1]));
  return svg`<text class="owner" x=${place.x} y=${place.y} font-size=${height}>${name}</text>`;
}

/**
 * A dashed outline around a pile, with a question mark at its side.
 * @param {Corners} corners
 * @param {number} height
 */
function doubtMark(corners, height) {
  const { x, y } = middleOf(corners);
  const around = corners.map(([cx, cy]) => [
    x + (cx - x) * DOUBT_SCALE,
    y + (cy - y) * DOUBT_SCALE,
  ]);
  const right = Math.max(...around.map((corner) => corner[0]));
  return svg`<g class="doubt">
    <polygon class="halo" points=${around.join(" ")} />
    <polygon points=${around.join(" ")} />
    <circle cx=${right} cy=${y} r=${height * 0.6} />
    <text x=${right} y=${y} font-size=${height}>?</text>
  </g>`;
}
