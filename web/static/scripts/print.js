// What the two patterns of cards are drawn with.

import { svg } from "./dom.js";

/** @import { Content } from "./dom.js" */

/**
 * @typedef {object} Pattern
 * @property {Record<string, string>} ranks Those that are not called by their number.
 * @property {Record<string, string>} suits
 * @property {Record<string, string>} inks The suits, as cards.css names them.
 * @property {Record<string, string>} letters Indices that differ from the rank's code.
 * @property {(suit: string) => Content} sign About 20 units tall.
 * @property {(rank: string, suit: string) => Content} middle
 */

/** @param {string[][]} shapes Back to front, as [paint, outline]. */
export function inked(shapes) {
  return shapes.map(([paint, d]) => svg`<path class="inked ${paint}" d=${d} />`);
}

/**
 * @param {Content} shapes
 * @param {number} x
 * @param {number} y
 * @param {number} scale
 */
export function placed(shapes, x, y, scale, degrees = 0) {
  const transform = `translate(${x} ${y}) rotate(${degrees}) scale(${scale})`;
  return svg`<g transform=${transform}>${shapes}</g>`;
}

/** @param {Content} half */
export function bothWaysUp(half) {
  return [0, 180].map((degrees) => placed(half, 0, 0, 1, degrees));
}
