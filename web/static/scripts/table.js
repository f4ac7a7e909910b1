// The table as the referee understands it.

import { cardBack, cardFace, emptyPlace } from "./cards.js";
import { byId, html } from "./dom.js";

/** @param {import("./shapes.js").Table | null} table */
export function showTable(table) {
  const seats = table?.seats ?? [];
  byId("no-table").hidden = table !== null;
  byId("table").dataset.seats = `${seats.length}`;
  byId("centre").replaceChildren(...(table?.centre ?? []).map(cardFace));
  byId("seats").replaceChildren(...seats.map((seat, n) => seatPanel(seat, n === table?.to_move)));
}

/**
 * @param {import("./shapes.js").Seat} seat
 * @param {boolean} toMove
 */
function seatPanel({ name, draw, draw_is_exact, discards, discard_top }, toMove) {
  const drawPile = draw === 0 ? emptyPlace("no draw pile") : cardBack("draw pile");
  const discardPile = discards === 0 ? emptyPlace("no discards") : cardFace(discard_top);
  return html(
    "li",
    { class: "seat", "aria-current": `${toMove}` },
    html("h3", {}, html("bdi", {}, name), toMove && html("span", { class: "turn" }, "to play")),
    pile(drawPile, draw === null ? "?" : `${draw_is_exact ? "" : "about "}${draw}`),
    pile(discardPile, `${discards ?? "?"}`),
  );
}

/**
 * @param {Node} top
 * @param {string} count
 */
function pile(top, count) {
  return html("figure", {}, top, html("figcaption", {}, count));
}
