// Draws playing cards. A card is 100 by 140 units, with the origin at its middle.

import { html, svg } from "./dom.js";

/** @type {Record<string, string>} */
const RANK_NAMES = { A: "ace", J: "jack", Q: "queen", K: "king" };
/** @type {Record<string, string>} */
const SUIT_NAMES = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };

/** Each suit's sign, about 20 units tall. @type {Record<string, string>} */
const SIGNS = {
  H: "M0 10C-2 5-10 1-10-4.5-10-11-2-12 0-5.5 2-12 10-11 10-4.5 10 1 2 5 0 10Z",
  D: "M0-11Q3.5-5 8.5 0 3.5 5 0 11-3.5 5-8.5 0-3.5-5 0-11Z",
  S: "M0-11C2-6 9.5-3 9.5 2.5 9.5 8 3 8.5 1 4.5Q1 8.5 4 10.5H-4Q-1 8.5-1 4.5C-3 8.5-9.5 8-9.5 2.5-9.5-3-2-6 0-11Z",
  C: "M-2.6-1.8A4.8 4.8 0 1 1 2.6-1.8 4.8 4.8 0 1 1 1 4Q1 8.5 4 10.5H-4Q-1 8.5-1 4A4.8 4.8 0 1 1-2.6-1.8Z",
};

/** @param {...number} heights */
const pairs = (...heights) => heights.flatMap((y) => [-16, 16].map((x) => [x, y]));
/** @param {...number} heights */
const singles = (...heights) => heights.map((y) => [0, y]);

/** Where the pips of each number card lie. @type {Record<string, number[][]>} */
const PIPS = {
  2: singles(-42, 42),
  3: singles(-42, 0, 42),
  4: pairs(-42, 42),
  5: [...pairs(-42, 42), ...singles(0)],
  6: pairs(-42, 0, 42),
  7: [...pairs(-42, 0, 42), ...singles(-21)],
  8: [...pairs(-42, 0, 42), ...singles(-21, 21)],
  9: [...pairs(-42, -14, 14, 42), ...singles(0)],
  10: [...pairs(-42, -14, 14, 42), ...singles(-28, 28)],
};

const ROBE = "M-25 0V-10Q-22-20-8-22H8Q22-20 25-10V0Z";
const FACE = "M-8-42H8V-31Q7-22 0-21-7-22-8-31Z";
const FEATURES = "M-5.5-35.5H-2M2-35.5H5.5M0-34-1-30H1M-2-27Q0-26 2-27";

/** The upper half of each court, back to front, as [paint, outline]. @type {Record<string, string[][]>} */
const COURTS = {
  J: [
    ["gold", "M-9-43Q-15-32-11-26H11Q15-32 9-43Z"],
    ["blue", ROBE],
    ["suit", "M-22-15-13-21 14 0H-3Z"],
    ["paper", "M-9-24H9L12-19 4-16 0-20-4-16-12-19Z"],
    ["skin", FACE],
    ["gold", "M5-48Q10-57 21-54 17-46 7-45Z"],
    ["suit", "M-13-41Q-15-50-2-51 12-51 12-41Z"],
  ],
  Q: [
    ["suit", ROBE],
    ["gold", "M-8-44Q-17-34-14-26-19-19-11-16H11Q19-19 14-26 17-34 8-44Z"],
    ["blue", "M-11-18H11L6 0H-6Z"],
    ["skin", "M-4-24H4L9-18Q0-8-9-18Z"],
    ["skin", FACE],
    ["gold", "M-9-41-12-50-5-46 0-54 5-46 12-50 9-41Q0-44-9-41Z"],
  ],
  K: [
    ["paper", "M-9-42Q-15-32-12-23H12Q15-32 9-42Z"],
    ["suit", ROBE],
    ["gold", "M-16-20-8-22-4 0H-11ZM16-20 8-22 4 0H11Z"],
    ["blue", "M-8-22H8L4 0H-4Z"],
    ["skin", FACE],
    ["paper", "M-8-31Q-5-24 0-24 5-24 8-31 10-19 0-12-10-19-8-31Z"],
    ["gold", "M-10-40-14-53-7-48-4-54 0-48 4-54 7-48 14-53 10-40Z"],
  ],
};

/**
 * A card, face up.
 * @param {string | null} code As in "10H", or null for a card that nobody could read.
 */
export function cardFace(code) {
  if (!code) return blank("an unread card", "unread", svg("text", { y: 22 }, "?"));
  const { rank, suit, name } = parse(code);
  const corner = () => [index(rank), sign(suit, -37, -33, 0.72)];
  return blank(name, `face suit-${suit}`, ...bothWaysUp(corner), ...middle(rank, suit));
}

/** @param {string} label */
export function cardBack(label) {
  const lattice = [-42, -14, 14, 42].flatMap((y) =>
    [-24, 0, 24].map((x) =>
      svg("path", { class: "motif", d: `M${x} ${y - 14}l12 14-12 14-12-14z` }),
    ),
  );
  const field = svg("rect", { class: "blue", x: -43, y: -63, width: 86, height: 126, rx: 4 });
  return blank(label, "back", field, ...lattice);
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
  const { rank, suit, name } = parse(code);
  const mark = svg("svg", { viewBox: "-11 -12 22 24" }, sign(suit, 0, 0, 1));
  return html("span", { class: `chip suit-${suit}`, role: "img", "aria-label": name }, rank, mark);
}

/**
 * A card's rank and suit as a tag inside a picture, centred on a point.
 * @param {string | null} code
 * @param {number} x
 * @param {number} y
 * @param {number} height
 */
export function cardLabel(code, x, y, height) {
  const { rank, suit } = code ? parse(code) : { rank: "?", suit: "" };
  return svg(
    "g",
    { class: `label suit-${suit}`, transform: `translate(${x} ${y}) scale(${height / 30})` },
    svg("rect", { x: -28, y: -15, width: 56, height: 30, rx: 7 }),
    svg("text", { x: suit ? -11 : 0, y: 8 }, rank),
    suit && sign(suit, 14, 0, 0.95),
  );
}

/**
 * A sentence, with its cards drawn.
 * @param {import("./shapes.js").Phrase} phrase
 */
export function withChips(phrase) {
  return phrase.map((part) => (typeof part === "string" ? part : cardChip(part.card)));
}

/** @param {string} code */
export function cardName(code) {
  return parse(code).name;
}

/** @param {string} code */
function parse(code) {
  const [rank, suit] = [code.slice(0, -1), code.slice(-1)];
  return { rank, suit, name: `${RANK_NAMES[rank] ?? rank} of ${SUIT_NAMES[suit]}` };
}

/**
 * @param {string} label
 * @param {string} kind
 * @param {...Node} print
 */
function blank(label, kind, ...print) {
  return svg(
    "svg",
    { class: `card ${kind}`, viewBox: "-50 -70 100 140", role: "img", "aria-label": label },
    svg("rect", { class: "stock", x: -49, y: -69, width: 98, height: 138, rx: 8 }),
    ...print,
  );
}

/** @param {string} rank */
function index(rank) {
  const squeeze = rank.length > 1 ? { textLength: 19, lengthAdjust: "spacingAndGlyphs" } : null;
  return svg("text", { x: -37, y: -45, ...squeeze }, rank);
}

/**
 * @param {string} rank
 * @param {string} suit
 */
function middle(rank, suit) {
  if (rank in PIPS) return PIPS[rank].map(([x, y]) => sign(suit, x, y, y > 0 ? -0.95 : 0.95));
  if (!(rank in COURTS)) return [sign(suit, 0, 0, 2.6)];
  const figure = () => [
    ...COURTS[rank].map(([paint, d]) => svg("path", { class: `inked ${paint}`, d })),
    svg("path", { class: "inked line", d: FEATURES }),
  ];
  const frame = svg("rect", { class: "inked wash", x: -25, y: -57, width: 50, height: 114, rx: 2 });
  return [frame, ...bothWaysUp(figure)];
}

/** @param {() => Node[]} half */
function bothWaysUp(half) {
  return [svg("g", {}, ...half()), svg("g", { transform: "rotate(180)" }, ...half())];
}

/**
 * @param {string} suit
 * @param {number} x
 * @param {number} y
 * @param {number} scale Negative to stand the sign on its head.
 */
function sign(suit, x, y, scale) {
  const transform = `translate(${x} ${y}) scale(${scale})`;
  return svg("path", { class: "suit", d: SIGNS[suit], transform });
}
