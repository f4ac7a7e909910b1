// The table at the moment of a move, with the card ringed.

import { middleOf } from "./camera.js";
import { svg } from "./dom.js";

// The picture closes in until it is this many card lengths wide: near enough to read the card, and
// wide enough to show the pile where it belonged.
const CLOSE_UP_CARD_LENGTHS = 8;

/**
 * @param {number} game
 * @param {number} entry The id of a call or a question.
 * @param {import("./shapes.js").Picture} picture
 * @param {number} cardLengths
 */
export function closeUp(
  game,
  entry,
  { size: [width, height], corners },
  cardLengths = CLOSE_UP_CARD_LENGTHS,
) {
  const { x, y } = middleOf(corners);
  const radius = Math.max(1, ...corners.map(([cx, cy]) => Math.hypot(cx - x, cy - y)));
  const share = Math.min(1, (2 * radius * cardLengths) / width);
  const edge = (/** @type {number} */ middle, /** @type {number} */ whole) =>
    Math.max(0, Math.min(middle - (whole * share) / 2, whole * (1 - share)));
  const viewBox = [edge(x, width), edge(y, height), width * share, height * share].join(" ");
  const ring = { cx: x, cy: y, r: radius * 1.25 };
  return svg(
    "svg",
    {
      class: "close-up",
      viewBox,
      role: "img",
      "aria-label": "The table at that moment, with the card ringed",
    },
    svg("image", { href: `/page/games/${game}/evidence/${entry}.jpg`, width, height }),
    svg("circle", { class: "halo", ...ring }),
    svg("circle", ring),
  );
}
