// One game's rules, with examples. A call links to its rule by the kind of foul.

import { ask } from "../scripts/asking.js";
import { byId, html, onClick, redraw, setText } from "../scripts/dom.js";
import { chosen, offerOptions, query, rulesAddress } from "./choice.js";
import { drawCards, drawFigures } from "./figures.js";

/** @typedef {import("./shapes.js").Rulebook} Rulebook */

const choice = { game: location.pathname.split("/")[2], options: chosen().options };

/**
 * @param {string} id
 * @param {string} title
 * @param {...import("../scripts/dom.js").Child} body
 */
function section(id, title, ...body) {
  const isSought = location.hash === `#${id}`;
  const attributes = { id, class: isSought ? "panel sought" : "panel" };
  return html("section", attributes, html("h2", {}, title), ...body);
}

const paragraph = (/** @type {string} */ text) => html("p", {}, text);
const steps = (/** @type {string[]} */ texts) =>
  html("ol", {}, ...texts.map((text) => html("li", {}, text)));

/** @param {Rulebook} book */
function sections(book) {
  const { ranks, kept } = book;
  const house = book.options.filter(({ is_on }) => is_on).map(({ text }) => text);
  const ring = ranks[0] === ranks.at(-1) ? ", and round again" : "";
  return [
    section(
      "cards",
      "The cards",
      paragraph(book.cards),
      ranks.length > 0 && paragraph(`From low to high${ring}:`),
      drawCards(ranks.length ? ranks : kept),
    ),
    section("deal", "The deal", steps(book.dealing)),
    section("turn", "Your turn", steps(book.turn)),
    ...book.rules.map((rule) =>
      section(rule.kind, rule.title, paragraph(rule.text), drawFigures(rule)),
    ),
    section("calling", `“${book.call}”`, paragraph(book.calling), paragraph(book.penalty)),
    house.length > 0 && section("house", "Our house rules", ...house.map(paragraph)),
  ];
}

async function show() {
  /** @type {Rulebook | null} */
  const book = await ask(`/page/rules/${choice.game}${query({ options: choice.options })}`);
  if (!book) return;
  document.title = `The rules of ${book.title} · Juse`;
  setText("title", book.title);
  setText("facts", `From ${book.origin}, for ${book.players[0]} to ${book.players.at(-1)} players`);
  setText("aim", book.aim);
  redraw(byId("sheet"), ...sections(book));
  byId("practise").setAttribute("href", `/learn${query(choice)}`);
  byId("house-rules").hidden = !book.options.length;
  offerOptions(byId("options"), book, choice.options, (options) => {
    choice.options = options;
    history.replaceState(null, "", rulesAddress(choice));
    show();
  });
}

onClick("print", () => print());
await show();
document.querySelector(".sought")?.scrollIntoView({ block: "center" });
/** @type {import("./shapes.js").Game[]} */
const games = (await ask("/page/rules"))?.games ?? [];
for (const { name, title } of games) {
  const here = name === choice.game ? "page" : "false";
  byId("games").append(html("a", { href: `/rules/${name}`, "aria-current": here }, title));
}
