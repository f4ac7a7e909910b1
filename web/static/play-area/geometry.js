// Points and cards in a picture.

import { middleOf } from "../scripts/overlay.js";

/** @typedef {import("../shapes.js").BoundsJson["outline"][0]} Point */

/** @param {Point} one @param {Point} other */
export function distance(one, other) {
  return Math.hypot(one[0] - other[0], one[1] - other[1]);
}

/** @param {Point[]} corners */
export function middle(corners) {
  const { x, y } = middleOf(corners);
  return [x, y];
}

/** Whether a point is about as near to a card's middle as the card's own edges are.
 * @param {Point} point
 * @param {Point[]} corners
 * @param {number} [margin] */
export function isOn(point, corners, margin = 0) {
  const centre = middle(corners);
  return distance(point, centre) <= distance(corners[0], centre) * 0.85 + margin;
}

/** @param {Point} corner @param {Point} opposite */
export function rectangle([left, top], [right, bottom]) {
  return [
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
  ];
}

/** @param {Point[]} shares @param {number[]} size The picture's. */
export function inPixels(shares, size) {
  return shares.map(([x, y]) => [x * size[0], y * size[1]]);
}

/** One beyond the picture is brought to its edge.
 * @param {Point} pixel
 * @param {number[]} size */
export function inShares(pixel, size) {
  return pixel.map((at, axis) => Number(Math.min(1, Math.max(0, at / size[axis])).toFixed(3)));
}
