// Everyone's figures over all evenings.

import { ask } from "../scripts/asking.js";
import { html } from "../scripts/dom.js";
import { field, select } from "../scripts/forms.js";
import { tr, trp } from "../scripts/language.js";
import { number } from "../scripts/words.js";
import { showPage } from "./frame.js";
import { ranking } from "./parts.js";

/** @import { LeagueRowJson } from "../shapes.js" */

const TENTHS = { minimumFractionDigits: 1, maximumFractionDigits: 1 };

/** @type {Parameters<typeof ranking>[1]} */
const COLUMNS = [
  [tr("Rating"), (row) => number(row.rating, { useGrouping: false })],
  [trp("how many games", "Played"), (row) => number(row.played)],
  [trp("how many games", "Won"), (row) => number(row.won)],
  [
    tr("Fouls in 100 moves"),
    ({ fouls_per_100_moves: rate }) => (rate === null ? "–" : number(rate, TENTHS)),
  ],
];

const asked = new URLSearchParams();
/** @type {Promise<import("../shapes.js").ImportChoicesJson>} */
const choosing = ask("/page/library/choices");

async function show() {
  const query = `${asked}`;
  const [answer, { games }] = await Promise.all([ask(`/api/v1/league?${query}`), choosing]);
  if (!answer || query !== `${asked}`) return;
  const kinds = [["", trp("games", "All")], ...games.map(({ name, title }) => [name, title])];
  /** @type {import("../scripts/forms.js").OnChange} */
  const onChange = ({ target }) => {
    asked.set(target.name, target.value);
    show();
  };
  const standings = answer.league.length
    ? ranking(answer.league, COLUMNS, (row) => row.rating, linkTo)
    : html`<p>${tr("No named player has finished such a game.")}</p>`;
  showPage(html`<header class="line">
      <h1>${tr("League")}</h1>
      ${field(tr("Game"), select(kinds, "", { name: "game", onChange }))}
      ${field(tr("Since"), html`<input name="since" type="date" max="2999-12-31" @change=${onChange} />`)}
      <button @click=${() => print()}>${tr("Print")}</button>
      <a class="button" href="/page/club/league.csv?${query}">${tr("Export CSV")}</a>
    </header>
    <section class="panel">${standings}</section>
    <p class="hint">${tr("Everyone begins at 1000. Beating a stronger player counts for more.")}</p>`);
}

/** @param {LeagueRowJson} row */
function linkTo({ name, moves }) {
  return moves ? html`<a href="/players?name=${encodeURIComponent(name)}">${name}</a>` : name;
}

show();
