// One game's rules, with examples.

import { ask } from "../scripts/asking.js";
import { useLayout } from "../scripts/cards.js";
import { byId, html, onClick, render, setText } from "../scripts/dom.js";
import { tr } from "../scripts/language.js";
import { chosen, gameFacts, houseRuleBoxes, query, rulesAddress } from "./choice.js";
import { ruleSheet } from "./rule-sheet.js";

/** @typedef {import("../shapes.js").RulebookJson} Rulebook */

const choice = { ...chosen(), game: decodeURIComponent(location.pathname.split("/")[2]) };

async function show() {
  /** @type {Rulebook | null} */
  const book = await ask(`/page/rules/${choice.game}${query(choice)}`);
  if (!book) return;
  useLayout(book.layout);
  document.title = tr("The rules of {game} · Juse", {game: book.title});
  setText("title", book.title);
  setText("facts", gameFacts(book));
  setText("aim", book.aim);
  render(ruleSheet(book), byId("sheet"));
  byId("practise").setAttribute("href", `/learn${query(choice)}`);
  byId("edit").setAttribute("href", `/rules-editor${query(choice)}`);
  byId("edit").hidden = !book.is_editable;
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
  return html`<a href="/rules/${name}" aria-current=${here}><bdi>${title}</bdi></a>`;
});
render(links, byId("games"));
byId("practise").hidden = !games.some(({ name }) => name === choice.game); // It is not saved.
