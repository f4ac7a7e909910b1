// Draws playing cards. A card is 100 by 140 units, with the origin at its middle.

import { html, nothing, svg } from "./dom.js";
import { FRENCH } from "./french.js";
import { ITALIAN } from "./italian.js";
import { tr, trp } from "./language.js";
import { bothWaysUp, placed } from "./print.js";

/** @typedef {import("../shapes.js").MoveJson["words"]} Phrase A sentence, cut where it names a card. */

let pattern = FRENCH;

/**
 * Chooses the pattern of the cards that are drawn from now on.
 * @param {string} layout A deck's: "italian", or else the French pattern.
 */
export function useLayout(layout) {
  pattern = layout === "italian" ? ITALIAN : FRENCH;
}

/**
 * Draws in another pattern for a moment.
 * @template T
 * @param {string} layout
 * @param {() => T} draw
 */
export function inLayout(layout, draw) {
  const usual = pattern;
  useLayout(layout);
  const drawn = draw();
  pattern = usual;
  return drawn;
}

/**
 * A card, face up.
 * @param {string | null} code As in "10H", or null for a card that nobody could read.
 */
export function cardFace(code) {
  if (!code) return blank(cardName(code), "unread", svg`<text y="22">?</text>`);
  const { rank, suit, index, inks, name } = parse(code);
  const corner = [
    svg`<text x="-37" y="-45" lengthAdjust="spacingAndGlyphs"
      textLength=${index.length > 1 ? 21 : nothing}>${index}</text>`,
    placed(pattern.sign(suit), -37, -32, 0.72),
  ];
  return blank(name, `face ${inks}`, [pattern.middle(rank, suit), bothWaysUp(corner)]);
}

/** @param {string} label */
export function cardBack(label) {
  const lattice = [-42, -14, 14, 42].flatMap((y) =>
    [-24, 0, 24].map((x) => `M${x} ${y - 14}l12 14-12 14-12-14z`),
  );
  const field = svg`<rect class="blue" x="-43" y="-63" width="86" height="126" rx="4" />`;
  return blank(label, "back", [field, svg`<path class="motif" d=${lattice.join("")} />`]);
}

/**
 * The place of a pile that has no cards.
 * @param {string} label
 */
export function emptyPlace(label) {
  return blank(label, "empty");
}

/**
 * A card's rank and suit, small enough to stand in a line of text.
 * @param {string} code
 */
export function cardChip(code) {
  const { suit, index, inks, name } = parse(code);
  const mark = svg`<svg viewBox="-11 -13 22 26">${pattern.sign(suit)}</svg>`;
  return html`<span class="chip ${inks}" role="img" aria-label=${name}>${index}${mark}</span>`;
}

/**
 * A card's rank and suit as a tag inside a picture, centred on a point.
 * @param {string | null} code
 * @param {number} x
 * @param {number} y
 * @param {number} height
 */
export function cardLabel(code, x, y, height) {
  const { suit, index, inks } = code ? parse(code) : { suit: "", index: "?", inks: "" };
  return svg`<g class="label ${inks}" transform="translate(${x} ${y}) scale(${height / 30})">
    <rect x="-28" y="-15" width="56" height="30" rx="7" />
    <text x=${suit ? -11 : 0} y="8">${index}</text>
    ${suit ? placed(pattern.sign(suit), 14, 0, 0.95) : nothing}
  </g>`;
}

/**
 * A sentence, with its cards drawn.
 * @param {Phrase} phrase
 */
export function withChips(phrase) {
  return phrase.map((part) => (typeof part === "string" ? part : cardChip(part.card)));
}

/**
 * A sentence, with its cards named in words.
 * @param {Phrase} phrase
 */
export function inWords(phrase) {
  return phrase.map((part) => (typeof part === "string" ? part : cardName(part.card))).join("");
}

/** @param {string | null} code */
export function cardName(code) {
  return code ? parse(code).name : trp("in place of a card's name", "an unread card");
}

/** @param {string} code */
function parse(code) {
  const [rank, suit] = [code.slice(0, -1), code.slice(-1)];
  return {
    rank,
    suit,
    index: pattern.letters[rank] ?? rank,
    inks: `suit-${pattern.inks[suit]}`,
    // Translators: as in "queen of hearts" or "7 of cups".
    name: tr("{rank} of {suit}", { rank: pattern.ranks[rank] ?? +rank, suit: pattern.suits[suit] }),
  };
}

/**
 * @param {string} label
 * @param {string} kind
 * @param {import("./dom.js").Content} [print]
 */
function blank(label, kind, print) {
  const stock = svg`<rect class="stock" x="-49" y="-69" width="98" height="138" rx="8" />`;
  return svg`<svg class="card ${kind}" viewBox="-50 -70 100 140" role="img"
    aria-label=${label}>${stock}${print}</svg>`;
}
