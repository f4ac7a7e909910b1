// The table as the referee understands it.

import { cardBack, cardFace, emptyPlace } from "./cards.js";
import { byId, html } from "./dom.js";

// A centre with more cards than this is laid in rows, about twice as many across as down.
const ONE_ROW = 8;

/** @param {import("./shapes.js").Table | null} table */
export function showTable(table) {
  const seats = table?.seats ?? [];
  byId("no-table").hidden = table !== null;
  byId("table").dataset.seats = `${seats.length}`;
  showCentre(
    table?.centre ?? [],
    seats.some((seat) => "stack" in seat),
  );
  byId("seats").replaceChildren(...seats.map((seat, n) => seatPanel(seat, n === table?.to_move)));
}

/**
 * @param {(string | null)[]} cards
 * @param {boolean} alwaysInRows
 */
function showCentre(cards, alwaysInRows) {
  const centre = byId("centre");
  centre.classList.toggle("rows", alwaysInRows || cards.length > ONE_ROW);
  centre.style.setProperty("--across", `${Math.max(6, Math.ceil(Math.sqrt(2 * cards.length)))}`);
  centre.replaceChildren(...cards.map(cardFace));
}

/**
 * @param {import("./shapes.js").Seat | import("./shapes.js").SeatWithHand} seat
 * @param {boolean} toMove
 */
function seatPanel(seat, toMove) {
  return html(
    "li",
    { class: "stack" in seat ? "seat with-hand" : "seat", "aria-current": `${toMove}` },
    html(
      "h3",
      {},
      html("bdi", {}, seat.name),
      toMove && html("span", { class: "turn" }, "to play"),
    ),
    ...("stack" in seat ? [captures(seat)] : drawAndDiscards(seat)),
  );
}

/** @param {import("./shapes.js").Seat} seat */
function drawAndDiscards({ draw, draw_is_exact, discards, discard_top }) {
  const drawPile = draw === 0 ? emptyPlace("no draw pile") : cardBack("draw pile");
  const discardPile = discards === 0 ? emptyPlace("no discards") : cardFace(discard_top);
  return [
    pile(drawPile, draw === null ? "?" : `${draw_is_exact ? "" : "about "}${draw}`),
    pile(discardPile, `${discards ?? "?"}`),
  ];
}

/** @param {import("./shapes.js").SeatWithHand} seat */
function captures({ stack }) {
  const top = stack === 0 ? emptyPlace("no stack") : cardBack("stack");
  return pile(top, `${stack ?? "?"} captured`);
}

/**
 * @param {Node} top
 * @param {string} count
 */
function pile(top, count) {
  return html("figure", {}, top, html("figcaption", {}, count));
}
