// Draws a rule's examples: a card, and the places that it may and may not go.

import { cardBack, cardFace, emptyPlace } from "../scripts/cards.js";
import { html } from "../scripts/dom.js";

/** @param {import("./shapes.js").Rule} rule */
export function drawFigures({ figures }) {
  return html("div", { class: "figures" }, ...figures.map(drawFigure));
}

/** @param {import("./shapes.js").Figure} figure */
function drawFigure({ caption, card, choices }) {
  return html(
    "figure",
    { class: "figure" },
    html("div", { class: "spot" }, cardFace(card), html("span", {}, caption)),
    html("span", { class: "arrow", "aria-hidden": "true" }, "→"),
    ...choices.map(drawChoice),
  );
}

/** @param {import("./shapes.js").Choice} choice */
function drawChoice({ label, top, allowed, draws }) {
  const bare = draws ? cardBack("the draw pile") : emptyPlace("a bare place");
  const verdict = { class: "verdict", role: "img", "aria-label": allowed ? "allowed" : "a foul" };
  return html(
    "div",
    { class: `spot ${allowed ? "allowed" : "refused"}` },
    top ? cardFace(top) : bare,
    html("span", {}, label),
    html("b", verdict, allowed ? "✓" : "✗"),
  );
}

/**
 * @param {string[]} codes
 * @param {(code: string) => string} [classOf]
 */
export function drawCards(codes, classOf = () => "") {
  const cards = codes.map((code) => html("li", { class: classOf(code) }, cardFace(code)));
  return html("ol", { class: "card-row" }, ...cards);
}
