// One game's rules, with examples. A call links to its rule by the kind of foul.

import { ask } from "../scripts/asking.js";
import { useLayout } from "../scripts/cards.js";
import { byId, html, nothing, onClick, render, setText } from "../scripts/dom.js";
import { chosen, houseRuleBoxes, query, rulesAddress } from "./choice.js";
import { drawCards, drawFigures, numbered } from "./figures.js";

/** @typedef {import("../shapes.js").RulebookJson} Rulebook */

const choice = { ...chosen(), game: location.pathname.split("/")[2] };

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
function sections(book) {
  const { ranks, kept, scoring } = book;
  const houseRules = book.options
    .filter(({ is_on }) => is_on)
    .map(({ title, text }) => html`<p><b>${title}.</b> ${text}</p>`);
  const cards = ranks.length ? [paragraph(book.rank_order), drawCards(ranks)] : drawCards(kept);
  return [
    section("cards", "The cards", paragraph(book.cards), cards),
    section("deal", "The deal", numbered(book.dealing)),
    section("turn", "Your turn", numbered(book.turn)),
    book.rules.map((rule) =>
      section(rule.kind, rule.title, paragraph(rule.text), drawFigures(rule)),
    ),
    scoring.length ? section("scoring", "Scoring, and a match", scoring.map(paragraph)) : nothing,
    section("calling", `“${book.call}”`, paragraph(book.calling), paragraph(book.penalty)),
    houseRules.length ? section("house", "Our house rules", houseRules) : nothing,
  ];
}

async function show() {
  /** @type {Rulebook | null} */
  const book = await ask(`/page/rules/${choice.game}${query(choice)}`);
  if (!book) return;
  useLayout(book.layout);
  document.title = `The rules of ${book.title} · Juse`;
  setText("title", book.title);
  setText("facts", `From ${book.origin}, for ${book.players[0]} to ${book.players.at(-1)} players`);
  setText("aim", book.aim);
  render(sections(book), byId("sheet"));
  byId("practise").setAttribute("href", `/learn${query(choice)}`);
  byId("house-rules").hidden = !book.options.length;
  const boxes = houseRuleBoxes(book, choice, () => {
    history.replaceState(null, "", rulesAddress(choice));
    show();
  });
  render(boxes, byId("options"));
}

onClick("print", () => print());
await show();
document.querySelector(".sought")?.scrollIntoView({ block: "center" });
/** @type {import("../shapes.js").TaughtGameJson[]} */
const games = (await ask("/page/rules"))?.games ?? [];
const links = games.map(({ name, title }) => {
  const here = name === choice.game ? "page" : "false";
  return html`<a href="/rules/${name}" aria-current=${here}>${title}</a>`;
});
render(links, byId("games"));
