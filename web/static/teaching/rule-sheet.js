// A rulebook's sections, with examples. A call links to its rule by the kind of foul.

import { html, nothing } from "../scripts/dom.js";
import { tr } from "../scripts/language.js";
import { drawCards, drawFigures, numbered } from "./figures.js";

/** @typedef {import("../shapes.js").RulebookJson} Rulebook */

/**
 * @param {string} id
 * @param {string} title
 * @param {...import("../scripts/dom.js").Content} body
 */
function section(id, title, ...body) {
  return html`<section id=${id} class=${location.hash === `#${id}` ? "panel sought" : "panel"}>
    <h2>${title}</h2>
    ${body}
  </section>`;
}

const paragraph = (/** @type {string} */ text) => html`<p>${text}</p>`;

/** @param {Rulebook} book */
export function ruleSheet(book) {
  const { ranks, kept, scoring } = book;
  const houseRules = book.options
    .filter(({ is_on }) => is_on)
    .map(({ title, text }) => html`<p><b>${title}.</b> ${text}</p>`);
  const cards = ranks.length ? [paragraph(book.rank_order), drawCards(ranks)] : drawCards(kept);
  return [
    section("cards", tr("The cards"), paragraph(book.cards), cards),
    section("deal", tr("The deal"), numbered(book.dealing)),
    section("turn", tr("Your turn"), numbered(book.turn)),
    book.rules.map((rule) =>
      section(rule.kind, rule.title, paragraph(rule.text), drawFigures(rule)),
    ),
    scoring.length ? section("scoring", tr("Scoring, and a match"), scoring.map(paragraph)) : nothing,
    section("calling", `“${book.call}”`, paragraph(book.calling), paragraph(book.penalty)),
    houseRules.length ? section("house", tr("Our house rules"), houseRules) : nothing,
  ];
}
