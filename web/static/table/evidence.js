// The table at the moment of a move, with the card ringed and the right play drawn.

import { keyed, nothing, svg } from "../scripts/dom.js";
import { tr } from "../scripts/language.js";
import { middleOf } from "../scripts/overlay.js";

/** @typedef {import("../shapes.js").SeenPileJson["corners"]} Corners */
/** @typedef {import("../shapes.js").SeenPileJson} SeenPile */
/** @typedef {{x: number, y: number, r: number}} Ring */

// The picture closes in until it is this many card lengths wide: near enough to read the card, and
// wide enough to show the piles round it.
const CLOSE_UP_CARD_LENGTHS = 7;
const RING_SCALE = 1.15; // A ring stands this far clear of its card's corners.

/**
 * @param {import("../shapes.js").PictureJson} picture
 * @param {import("../shapes.js").ArrowJson | null} arrow
 * @param {number} cardLengths
 */
export function closeUp(picture, arrow, cardLengths = CLOSE_UP_CARD_LENGTHS) {
  const [width, height] = picture.size;
  const card = ringRound(picture.corners);
  const from = (arrow && locate(arrow.from, picture.piles)) ?? card;
  const to = arrow && locate(arrow.to, picture.piles);
  const rings = [card, from, to ?? card];
  const [across, down] = /** @type {const} */ (["x", "y"]).map((axis) => ({
    low: Math.min(...rings.map((ring) => ring[axis] - 1.5 * ring.r)),
    high: Math.max(...rings.map((ring) => ring[axis] + 1.5 * ring.r)),
  }));
  const least = (2 * card.r * cardLengths) / RING_SCALE / width;
  const needed = Math.max((across.high - across.low) / width, (down.high - down.low) / height);
  const share = Math.min(1, Math.max(least, needed));
  const edge = (/** @type {typeof down} */ { low, high }, /** @type {number} */ whole) =>
    Math.max(0, Math.min((low + high - whole * share) / 2, whole * (1 - share)));
  const viewBox = [edge(across, width), edge(down, height), width * share, height * share];
  const label = to
    ? tr("The table at that moment, with the card ringed and the right play drawn")
    : tr("The table at that moment, with the card ringed");
  const drawn = svg`<svg class="close-up" viewBox=${viewBox.join(" ")} role="img" aria-label=${label}>
    <image href=${picture.url} width=${width} height=${height} />
    ${circle("culprit", card)} ${to ? arrowBetween(from, to) : nothing}
  </svg>`;
  return keyed(picture.url, drawn); // The last picture must not show under these marks.
}

/**
 * What to draw over the live picture for one step.
 * @param {import("../shapes.js").ArrowJson} arrow
 * @param {SeenPile[]} piles
 */
export function stepMarks(arrow, piles) {
  const [from, to] = [locate(arrow.from, piles), locate(arrow.to, piles)];
  return from && [circle("culprit", from), to && arrowBetween(from, to)];
}

/**
 * @param {Corners} corners
 * @returns {Ring}
 */
function ringRound(corners) {
  const { x, y } = middleOf(corners);
  const reach = Math.max(1, ...corners.map(([cx, cy]) => Math.hypot(cx - x, cy - y)));
  return { x, y, r: reach * RING_SCALE };
}

/**
 * Where a pile lies, or else a bare place where it could begin.
 * @param {import("../scripts/position.js").Pile | null} sought
 * @param {SeenPile[]} piles
 */
function locate(sought, piles) {
  if (!sought || !piles.length) return null;
  const isShared = sought.seat === null;
  const found = piles.find(
    ({ role, seat, top }) =>
      role === sought.role && (isShared ? top === sought.top : seat === sought.seat),
  );
  if (found) return ringRound(found.corners);
  const near = piles.filter((pile) =>
    isShared ? pile.role === "centre" : pile.seat === sought.seat,
  );
  if (!isShared && !near.length) return null;
  const { r } = ringRound(piles[0].corners);
  const middle = middleOf((near.length ? near : piles).flatMap(({ corners }) => corners));
  const taken = piles.map(({ corners }) => middleOf(corners));
  const places = [0, 1.5, -1.5, 3, -3].map((radii) => ({ ...middle, x: middle.x + radii * r, r }));
  const isBare = (/** @type {Ring} */ place) =>
    taken.every(({ x, y }) => Math.hypot(x - place.x, y - place.y) > 1.2 * r);
  return places.find(isBare) ?? places[0];
}

/**
 * @param {Ring} from
 * @param {Ring} to
 */
function arrowBetween(from, to) {
  const target = circle("target", to);
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  if (length < from.r) return target;
  const [start, end] = [Math.min(from.r, length / 4), length - Math.min(to.r * 0.8, length / 4)];
  const [head, degrees] = [to.r * 0.3, (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI];
  const d = `M${start} 0H${end}m${-head} ${-head}l${head} ${head}l${-head} ${head}`;
  const transform = `translate(${from.x} ${from.y}) rotate(${degrees})`;
  const arrow = haloed(
    "arrow",
    (paint) => svg`<path class=${paint} d=${d} transform=${transform} />`,
  );
  return [target, arrow];
}

/**
 * @param {string} kind
 * @param {Ring} ring
 */
function circle(kind, { x, y, r }) {
  return haloed(kind, (paint) => svg`<circle class=${paint} cx=${x} cy=${y} r=${r} />`);
}

/**
 * A line on a dark one, so that it shows on any cloth.
 * @param {string} kind
 * @param {(paint: string) => import("../scripts/dom.js").Content} shape
 */
function haloed(kind, shape) {
  return ["mark halo", `mark ${kind}`].map(shape);
}
