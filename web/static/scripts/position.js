// Draws a position, as `web/view.py` describes it, and reports taps on its piles.

import { cardBack, cardFace, emptyPlace } from "./cards.js";
import { button, html, redraw } from "./dom.js";

/**
 * @typedef {object} Position
 * @property {Seat[]} seats In order of play.
 * @property {(string | null)[]} centre The top of each pile. Null is an unread card.
 * @property {number | null} to_move
 */

/**
 * @typedef {object} Seat A count of null is not known. With a `stack`, it has none of the rest.
 * @property {string} name
 * @property {number | null} [stack] As in Totit: how many cards it has captured.
 * @property {number | null} draw
 * @property {boolean} draw_is_exact
 * @property {number | null} discards
 * @property {string | null} discard_top
 * @property {(string | null)[]} held Drawn, and not yet placed.
 */

/**
 * @typedef {object} Pile In Totit, "draw" is the hand and "discard" the stack.
 * @property {"draw" | "discard" | "held" | "centre" | "new"} role
 * @property {number | null} [seat]
 * @property {string | null} [top]
 * @property {number} [index] Which centre pile.
 */

/**
 * @typedef {object} Options
 * @property {(pile: Pile) => void} [onTap] Makes the piles buttons, and adds a place for a new one.
 * @property {boolean} [bare] Leaves that place out.
 * @property {Partial<Pile>[]} [lit] Piles to point at. What one leaves out matches any.
 * @property {Pile | null} [picked] The pile that a card is being moved from.
 * @property {number | null} [you] The seat of whoever is looking.
 */

// A centre with more cards than this is laid in rows, about three times as many across as down.
const ONE_ROW = 7;

/**
 * @param {HTMLElement} element It is filled, and its cards are sized to its width.
 * @param {Position} position
 * @param {Options} [options]
 */
export function drawPosition(element, position, options = {}) {
  const { seats, centre, to_move } = position;
  const wantsNew =
    (options.onTap && !options.bare) || options.lit?.some(({ role }) => role === "new");
  const middle = centre.map((top, index) =>
    pile({ role: "centre", top, index }, "Centre", cardFace(top), "", options),
  );
  if (wantsNew) middle.push(pile({ role: "new" }, "Centre", emptyPlace("new pile"), "", options));
  const rows = middle.length > ONE_ROW ? Math.ceil(Math.sqrt(middle.length / 3)) : 1;
  element.classList.add("position");
  element.dataset.seats = `${seats.length}`;
  element.style.setProperty("--rows", `${rows}`);
  element.style.setProperty("--across", `${Math.max(4, Math.ceil(middle.length / rows))}`);
  const panels = seats.map((seat, n) => seatPanel(seat, n, n === to_move, options));
  redraw(
    element,
    html("div", { class: "centre", role: "group", "aria-label": "Centre" }, ...middle),
    html("ol", { class: "seats", "aria-label": "Players, in order of play" }, ...panels),
  );
}

/**
 * @param {Seat} seat
 * @param {number} number
 * @param {boolean} toMove
 * @param {Options} options
 */
function seatPanel(seat, number, toMove, options) {
  const piles = pilesOf(seat, Boolean(options.onTap)).map(([role, top, card, count]) =>
    pile({ role, seat: number, top }, `${seat.name}'s`, card, count, options),
  );
  const name = html("bdi", {}, seat.name, options.you === number && " (you)");
  return html(
    "li",
    { class: "seat", "aria-current": `${toMove}` },
    html("h3", {}, name, toMove && html("span", { class: "turn" }, "to play")),
    html("div", { class: "piles" }, ...piles),
  );
}

/** @typedef {[Pile["role"], string | null, Element, string]} Drawn A role, top, card and caption. */

/**
 * @param {Seat} seat
 * @param {boolean} withHand
 * @returns {Drawn[]}
 */
function pilesOf({ stack, draw, draw_is_exact, discards, discard_top, held }, withHand) {
  if (stack !== undefined) {
    const top = stack === 0 ? emptyPlace("no stack") : cardBack("stack");
    /** @type {Drawn} */
    const captures = ["discard", null, top, `${stack ?? "?"} won`];
    return withHand ? [["draw", null, cardBack("hand"), "hand"], captures] : [captures];
  }
  const drawPile = draw === 0 ? emptyPlace("no draw pile") : cardBack("draw pile");
  const discardPile = discards === 0 ? emptyPlace("no discards") : cardFace(discard_top);
  return [
    ["draw", null, drawPile, draw === null ? "?" : `${draw_is_exact ? "" : "about "}${draw}`],
    ...held.map((card) => /** @type {Drawn} */ (["held", card, cardFace(card), "drawn"])),
    ["discard", discard_top, discardPile, `${discards ?? "?"}`],
  ];
}

/**
 * @param {Pile} which
 * @param {string} owner
 * @param {Element} card
 * @param {string} caption
 * @param {Options} options
 */
function pile(which, owner, card, caption, { onTap, lit = [], picked }) {
  const { role, seat, top, index } = which;
  const attributes = {
    class: lit.some((each) => matches(each, which)) ? "pile lit" : "pile",
    "data-role": role,
    "data-seat": seat ?? "",
    "data-top": top ?? "",
    "data-key": `${role} ${seat ?? index}`,
  };
  const shown = [card, caption && html("span", { class: "count" }, caption)];
  if (!onTap) return html("div", attributes, ...shown);
  const what = { discard: " discards:", held: " drawn card:", centre: ":", new: ":", draw: "" };
  const label = `${owner}${what[role]} ${card.ariaLabel}${caption && `, ${caption}`}`;
  const pressed = `${Boolean(picked && matches(picked, which))}`;
  const state = { "aria-label": label, "aria-pressed": pressed };
  return button({ ...attributes, ...state }, () => onTap(which), ...shown);
}

/**
 * @param {Partial<Pile>} sought
 * @param {Pile} pile
 */
function matches(sought, pile) {
  const keys = /** @type {const} */ (["role", "seat", "top", "index"]);
  return keys.every((key) => (sought[key] ?? pile[key]) === pile[key]);
}
