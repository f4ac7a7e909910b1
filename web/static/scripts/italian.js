// An Italian pattern in the southern manner: cups, coins, batons and swords, and standing courts.

import { trp } from "./language.js";
import { inked, placed } from "./print.js";

/** @param {number} r */
const ring = (r) => `M${-r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0Z`;

/** @type {Record<string, string[][]>} */
const SIGNS = {
  H: [
    ["gold", "M-1.5 1V7L-6 9.5V11H6V9.5L1.5 7V1Z"],
    ["red", "M-8-8H8Q8 2 0 3-8 2-8-8Z"],
    ["gold", "M-9-10.5H9V-7.5H-9ZM-3 3.5H3V5.5H-3Z"],
  ],
  D: [
    ["gold", ring(10)],
    ["gold", ring(7)],
    ["red", "M0-5.5 1.6-1.6 5.5 0 1.6 1.6 0 5.5-1.6 1.6-5.5 0-1.6-1.6Z"],
  ],
  C: [
    ["green", "M2-1Q5-6 9-5 8 0 2 1ZM-2 4Q-5-1-8 0-7 5-1 6Z"],
    ["wood", "M-1.8 12Q-2 2-4.6-7-5-13 0-13 5-13 4.6-7 2 2 1.8 12Z"],
    ["line", "M-2-8Q0-6.5 1-9M0-2.5 1.5-3.5"],
  ],
  S: [
    ["steel", "M0-14 3-9 2.4 5H-2.4L-3-9Z"],
    ["blue", "M-1.5 7H1.5V11.5H-1.5Z"],
    ["gold", "M-7 4Q0 6 7 4V7Q0 8.5-7 7ZM0 10.5 2.4 12.5 0 14.5-2.4 12.5Z"],
  ],
};

/** Each number's rows, as how many pips lie in each. @type {Record<string, number[]>} */
const ROWS = { 2: [1, 1], 3: [1, 1, 1], 4: [2, 2], 5: [2, 1, 2], 6: [2, 2, 2], 7: [2, 1, 2, 2] };

const HEAD = [
  ["skin", "M-7-40H7V-31Q6-23 0-22-6-23-7-31Z"],
  ["line", "M-4.5-34.5H-2M2-34.5H4.5M-2-27.5Q0-26.5 2-27.5"],
];
const CAP = [
  ["green", "M5-45Q11-55 20-52 16-44 7-42Z"],
  ["red", "M-11-38Q-12-48 0-48 11-48 11-38Z"],
];
const TUNIC = [
  ["blue", "M-10-21-24-9-21-4-9-11ZM10-21 17-4 11 4 8-8Z"],
  ["suit", "M-11-22H11L9 0 15 18H-15L-9 0Z"],
  ["gold", "M-9.5-2H9.5V2H-9.5Z"],
];

/** Each court, and where its hand holds the sign. @type {Record<string, [import("./dom.js").Content, number, number]>} */
const COURTS = {
  J: [
    inked([
      ["gold", "M-10 17H-2L-4 50H-9ZM2 17H10L9 50H4Z"],
      ["wood", "M-9 46H-3V55H-16ZM3 46H9L16 55H3Z"],
      ...TUNIC,
      ...HEAD,
      ...CAP,
    ]),
    -23,
    -12,
  ],
  Q: [
    [
      inked([
        ["wood", "M-20 12Q-33 14-31 38-25 28-20 24Z"],
        [
          "wash",
          "M-22 16Q-21 5-6 7L10 6Q13-10 22-14L24-19 27-13 37 0 33 5 25 0 23 20 32 30 27 42 23 40 26 31 18 29 16 55H11L10 31H-9L-15 42-13 55H-18L-22 40Z",
        ],
        ["line", "M27-8H28M22-14Q15-6 14 6"],
        ["red", "M-11 6H8V21H-11Z"],
      ]),
      placed(inked([["gold", "M-3 14H8L11 44 18 49H3Z"], ...TUNIC, ...HEAD, ...CAP]), -2, -9, 0.85),
    ],
    -23,
    -16,
  ],
  K: [
    inked([
      ["red", "M-13-22H13L26 52H-26Z"],
      ["wood", "M-9 48H-2V56H-15ZM2 48H9L15 56H2Z"],
      ["suit", "M-9-22H9L13 50H-13Z"],
      ["gold", "M-2.5-18H2.5V50H-2.5ZM-12-21-25-9-22-4-10-11Z"],
      ["paper", "M-14-23H14L16-13Q0-7-16-13Z"],
      ...HEAD,
      ["paper", "M-7-30Q0-22 7-30 8-18 0-13-8-18-7-30Z"],
      ["gold", "M-8-39-12-53-5-47 0-56 5-47 12-53 8-39Z"],
    ]),
    -24,
    -12,
  ],
};

/** @type {import("./print.js").Pattern} */
export const ITALIAN = {
  ranks: {
    A: trp("a card's rank", "ace"),
    J: trp("a card's rank", "knave"),
    Q: trp("a card's rank", "knight"),
    K: trp("a card's rank", "king"),
  },
  suits: {
    C: trp("a card's suit", "batons"),
    D: trp("a card's suit", "coins"),
    H: trp("a card's suit", "cups"),
    S: trp("a card's suit", "swords"),
  },
  inks: { C: "batons", D: "coins", H: "cups", S: "swords" },
  letters: { J: "F", Q: "C", K: "R" },
  sign: (suit) => inked(SIGNS[suit]),
  middle(rank, suit) {
    if (rank in COURTS) {
      const [figure, x, y] = COURTS[rank];
      return [figure, placed(this.sign(suit), x, y, 0.95)];
    }
    const rows = ROWS[rank];
    if (!rows) return placed(this.sign(suit), 0, 0, 3.1);
    const scale = rows.length > 3 ? 1.1 : rows.includes(2) ? 1.25 : 1.45;
    const apart = rows.length > 3 ? 29 : rows.length > 2 ? 39 : 56;
    return rows.flatMap((count, row) =>
      (count === 1 ? [0] : [-14, 14]).map((x) =>
        placed(this.sign(suit), x, (row - (rows.length - 1) / 2) * apart, scale),
      ),
    );
  },
};
