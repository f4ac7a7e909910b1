// What is drawn over a camera's picture, in the picture's own pixels.

import { cardLabel } from "./cards.js";
import { render } from "./dom.js";

/** @typedef {number[][]} Corners */

// Labels are this share of the picture's longer side tall, so they read the same at any resolution.
const LABEL_HEIGHT_SHARE = 1 / 34;

/** @param {Corners} corners */
export function middleOf(corners) {
  const mean = (/** @type {number} */ axis) =>
    corners.reduce((sum, corner) => sum + corner[axis], 0) / corners.length;
  return { x: mean(0), y: mean(1) };
}

/** @param {number[]} size The picture's. */
export function labelHeight(size) {
  return Math.max(...size) * LABEL_HEIGHT_SHARE;
}

/**
 * The name of each card that is face up, on its top edge.
 * @param {{corners: Corners, face_up: boolean, card: string | null}[]} cards
 * @param {number[]} size
 */
export function cardLabels(cards, size) {
  const height = labelHeight(size);
  return cards
    .filter((seen) => seen.face_up)
    .map(({ corners, card }) => {
      const y = Math.max(height / 2, Math.min(...corners.map((corner) => corner[1])));
      return cardLabel(card, middleOf(corners).x, y, height);
    });
}

/**
 * @param {Element} layer An `svg` that lies over the picture.
 * @param {number[]} size
 * @param {import("./dom.js").Content} marks
 */
export function drawOver(layer, size, marks) {
  layer.setAttribute("viewBox", `0 0 ${size.join(" ")}`);
  render(marks, layer);
}
