// Fits the people in the list to the piles that the camera has found.

/** @typedef {import("../shapes.js").FormSeatJson} Seat */
/** @typedef {import("../shapes.js").CheckupJson["seats"][0]} Place */

const SAME_PILE = 0.02; // Of the picture: a pile that has moved less has not moved.
const RING = 0.38; // Of the picture, from its middle: where a seat with no place is drawn.

/** @returns {Seat} */
export function emptySeat() {
  return { name: "", place: null, learner: false };
}

/**
 * @param {Place[]} these
 * @param {(Place | null)[]} those
 */
export function areSamePlaces(these, those) {
  const others = those.filter((place) => place !== null);
  const hasTwin = (/** @type {Place} */ place) => others.some((it) => apart(place, it) < SAME_PILE);
  return these.length === others.length && these.every(hasTwin);
}

/**
 * Each person keeps the nearest pile. One who is left without stays in the list only if named.
 * @param {Seat[]} seats
 * @param {Place[]} piles In order of play.
 * @returns {Seat[]} The same objects where it can, in order of play.
 */
export function seatedAt(seats, piles) {
  const named = seats.filter(({ name, learner }) => name || learner);
  /** @type {Map<Place, Seat>} */
  const owners = new Map();
  const isSeated = (/** @type {Seat} */ seat) => [...owners.values()].includes(seat);
  const pairs = named.flatMap((seat) =>
    piles.flatMap((pile) => (seat.place ? [{ seat, pile, gap: apart(seat.place, pile) }] : [])),
  );
  for (const { seat, pile } of pairs.sort((one, other) => one.gap - other.gap)) {
    if (!owners.has(pile) && !isSeated(seat)) owners.set(pile, seat);
  }
  const waiting = seats.filter((seat) => !isSeated(seat));
  while (waiting.length > piles.length - owners.size) {
    const spare = waiting.map((seat) => named.includes(seat)).lastIndexOf(false);
    if (spare < 0) break;
    waiting.splice(spare, 1);
  }
  /** @type {Seat[]} */
  const seated = piles.map((place) =>
    Object.assign(owners.get(place) ?? waiting.shift() ?? emptySeat(), { place }),
  );
  const first = Math.max(0, seated.indexOf(seats[0])); // The list does not jump about.
  const standing = waiting.map((seat) => Object.assign(seat, { place: null }));
  return [...seated.slice(first), ...seated.slice(0, first), ...standing];
}

/**
 * People change seats, and the seats stay where they are.
 * @param {Seat[]} seats
 * @param {number[]} order For each seat, where its new occupant sits now.
 */
export function reseated(seats, order) {
  const places = seats.map(({ place }) => place);
  return order.map((from, to) => Object.assign(seats[from], { place: places[to] }));
}

/**
 * Evenly round the picture, from the bottom.
 * @param {number} number
 * @param {number} count
 * @param {boolean} clockwise
 * @returns {Place}
 */
export function placeOnRing(number, count, clockwise) {
  const angle = Math.PI / 2 + ((clockwise ? 2 : -2) * Math.PI * number) / count;
  return [0.5 + RING * Math.cos(angle), 0.5 + RING * Math.sin(angle)];
}

/**
 * @param {Place} one
 * @param {Place} other
 */
function apart(one, other) {
  return Math.hypot(one[0] - other[0], one[1] - other[1]);
}
