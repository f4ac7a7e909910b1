// The French pattern: what is printed between a card's corners. See cards.js for the units.

import { svg } from "./dom.js";
import { trp } from "./language.js";
import { bothWaysUp, inked, placed } from "./print.js";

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

/** @type {import("./print.js").Pattern} */
export const FRENCH = {
  ranks: {
    A: trp("a card's rank", "ace"),
    J: trp("a card's rank", "jack"),
    Q: trp("a card's rank", "queen"),
    K: trp("a card's rank", "king"),
  },
  suits: {
    C: trp("a card's suit", "clubs"),
    D: trp("a card's suit", "diamonds"),
    H: trp("a card's suit", "hearts"),
    S: trp("a card's suit", "spades"),
  },
  inks: { C: "clubs", D: "diamonds", H: "hearts", S: "spades" },
  letters: {},
  sign: (suit) => svg`<path class="suit" d=${SIGNS[suit]} />`,
  middle(rank, suit) {
    if (rank in PIPS) {
      return PIPS[rank].map(([x, y]) => placed(this.sign(suit), x, y, 0.95, y > 0 ? 180 : 0));
    }
    if (!(rank in COURTS)) return placed(this.sign(suit), 0, 0, 2.6);
    const frame = svg`<rect class="inked wash" x="-25" y="-57" width="50" height="114" rx="2" />`;
    return [frame, bothWaysUp(inked([...COURTS[rank], ["line", FEATURES]]))];
  },
};
