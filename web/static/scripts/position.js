// Draws a position, as `web/views/position.py` describes it, and reports taps on its piles.

import { cardBack, cardFace, cardName, emptyPlace } from "./cards.js";
import { html, keysFrom, nothing, render, repeat } from "./dom.js";
import { tr, trp } from "./language.js";
import { number } from "./words.js";

/** @typedef {import("../shapes.js").PositionJson} Position */
/** @typedef {import("../shapes.js").SeatJson} Seat */
/** @typedef {import("../shapes.js").PileJson & {index?: number}} Pile `index` is a centre pile's. */

/**
 * @typedef {object} Options
 * @property {(pile: Pile) => void} [onTap] Makes the piles buttons, and adds a place for a new one.
 * @property {boolean} [bare] Leaves that place out.
 * @property {Partial<Pile>[]} [lit] Piles to point at. What one leaves out matches any.
 * @property {Pile | null} [picked] The pile that a card is being moved from.
 * @property {number | null} [you] The seat of whoever is looking.
 */

/** @typedef {{name: string, card: import("./dom.js").Content}} Look What shows of a pile. */

// A centre with more cards than this is laid in rows, about three times as many across as down.
const ONE_ROW = 7;

const counted = (/** @type {number | null} */ cards) => (cards === null ? "?" : number(cards));
const face = (/** @type {string | null} */ top) => ({ name: cardName(top), card: cardFace(top) });
const back = (/** @type {string} */ name) => ({ name, card: cardBack(name) });
const bare = (/** @type {string} */ name) => ({ name, card: emptyPlace(name) });

/**
 * @param {HTMLElement} element It is filled, and its cards are sized to its width.
 * @param {Position} position
 * @param {Options} [options]
 */
export function drawPosition(element, position, options = {}) {
  const { seats, centre, to_move } = position;
  const wantsNew =
    (options.onTap && !options.bare) || options.lit?.some(({ role }) => role === "new");
  const places = centre.length + (wantsNew ? 1 : 0);
  const rows = places > ONE_ROW ? Math.ceil(Math.sqrt(places / 3)) : 1;
  element.classList.add("position");
  element.dataset.seats = `${seats.length}`;
  element.style.setProperty("--rows", `${rows}`);
  element.style.setProperty("--across", `${Math.max(4, Math.ceil(places / rows))}`);
  // A centre that is captured from closes up, so it goes by its cards and not by their places.
  const isCapturedFrom = seats.some(({ stack }) => stack !== undefined);
  const middle = repeat(centre, isCapturedFrom ? keysFrom(centre) : (_, n) => n, (top, index) =>
    pile({ role: "centre", top, index }, "", face(top), "", options),
  );
  const spare = wantsNew ? pile({ role: "new" }, "", bare(tr("new pile")), "", options) : nothing;
  const table = html`<div class="centre" role="group" aria-label=${tr("Centre")}>${middle}${spare}</div>
    <ol class="seats" aria-label=${tr("Players, in order of play")}>
      ${seats.map((seat, n) => seatPanel(seat, n, n === to_move, options))}
    </ol>`;
  render(table, element);
}

/**
 * @param {Seat} seat
 * @param {number} index
 * @param {boolean} toMove
 * @param {Options} options
 */
function seatPanel(seat, index, toMove, options) {
  const own = seat.has_left ? [] : pilesOf(seat, Boolean(options.onTap));
  const piles = repeat(own, keysFrom(own.map(([role]) => role)), ([role, top, look, count]) =>
    pile({ role, seat: index, top }, seat.name, look, count, options),
  );
  const who = options.you === index ? tr("{who} (you)", { who: seat.name }) : seat.name;
  const name = html`<bdi>${who}</bdi>`;
  return html`<li class="seat" aria-current=${toMove}>
    <h3>${name}${toMove ? html`<span class="turn" dir="auto">${tr("to play")}</span>` : nothing}</h3>
    <div class="piles">${seat.has_left ? html`<p class="hint">${tr("Left the game")}</p>` : piles}</div>
  </li>`;
}

/** @typedef {[Pile["role"], string | null, Look, string]} Drawn A role, top card, look and caption. */

/**
 * @param {Seat} seat
 * @param {boolean} withHand
 * @returns {Drawn[]}
 */
function pilesOf({ stack, draw, draw_is_exact, discards, discard_top, held }, withHand) {
  if (stack !== undefined) {
    const top = stack === 0 ? bare(tr("no stack")) : back(tr("stack"));
    const hand = trp("of cards", "hand");
    /** @type {Drawn} */
    const captures = ["discard", null, top, trp("cards", "{number} won", { number: stack ?? "?" })];
    return withHand ? [["draw", null, back(hand), hand], captures] : [captures];
  }
  const drawPile = draw === 0 ? bare(tr("no draw pile")) : back(tr("draw pile"));
  const discardPile = discards === 0 ? bare(tr("no discards")) : face(discard_top);
  const isRough = draw !== null && !draw_is_exact;
  const drawn = trp("a card from the draw pile", "drawn");
  return [
    ["draw", null, drawPile, isRough ? tr("about {number}", { number: draw }) : counted(draw)],
    ...held.map((card) => /** @type {Drawn} */ (["held", card, face(card), drawn])),
    ["discard", discard_top, discardPile, counted(discards)],
  ];
}

/**
 * @param {Pile["role"]} role
 * @param {{who: string, card: string, caption: string}} parts
 */
function pileLabel(role, parts) {
  // Translators: {card} is as in "draw pile", and {caption} is how many cards it has.
  if (role === "draw") return tr("{who}'s {card}, {caption}", parts);
  if (role === "discard") return tr("{who}'s discards: {card}, {caption}", parts);
  if (role === "held") return tr("{who}'s drawn card: {card}, {caption}", parts);
  return tr("Centre: {card}", parts);
}

/**
 * @param {Pile} which
 * @param {string} owner
 * @param {Look} look
 * @param {string} caption
 * @param {Options} options
 */
function pile(which, owner, { name, card }, caption, { onTap, lit = [], picked }) {
  const { role, seat, top } = which;
  const kind = lit.some((each) => matches(each, which)) ? "pile lit" : "pile";
  const shown = [card, caption ? html`<span class="count" dir="auto">${caption}</span>` : nothing];
  if (!onTap) {
    return html`<div class=${kind} data-role=${role} data-seat=${seat} data-top=${top}>
      ${shown}
    </div>`;
  }
  return html`<button
    class=${kind}
    data-role=${role}
    data-seat=${seat}
    data-top=${top}
    aria-label=${pileLabel(role, { who: owner, card: name, caption })}
    aria-pressed=${Boolean(picked && matches(picked, which))}
    @click=${() => onTap(which)}
  >
    ${shown}
  </button>`;
}

/**
 * @param {Partial<Pile>} sought
 * @param {Pile} pile
 */
function matches(sought, pile) {
  const keys = /** @type {const} */ (["role", "seat", "top", "index"]);
  return keys.every((key) => (sought[key] ?? pile[key]) === pile[key]);
}
