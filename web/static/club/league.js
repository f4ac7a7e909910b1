// Everyone's figures over all evenings.

import { ask } from "../scripts/asking.js";
import { html } from "../scripts/dom.js";
import { field, select } from "../scripts/forms.js";
import { showPage } from "./frame.js";
import { ranking } from "./parts.js";

/** @import { LeagueRowJson } from "../shapes.js" */

/** @type {Parameters<typeof ranking>[1]} */
const COLUMNS = [
  ["Rating", (row) => row.rating],
  ["Played", (row) => row.played],
  ["Won", (row) => row.won],
  ["Fouls in 100 moves", (row) => row.fouls_per_100_moves?.toFixed(1) ?? "–"],
];

const asked = new URLSearchParams();
/** @type {Promise<import("../shapes.js").ImportChoicesJson>} */
const choosing = ask("/page/library/choices");

async function show() {
  const query = `${asked}`;
  const [answer, { games }] = await Promise.all([ask(`/api/v1/league?${query}`), choosing]);
  if (!answer || query !== `${asked}`) return;
  const kinds = [["", "All"], ...games.map(({ name, title }) => [name, title])];
  /** @type {import("../scripts/forms.js").OnChange} */
  const onChange = ({ target }) => {
    asked.set(target.name, target.value);
    show();
  };
  const standings = answer.league.length
    ? ranking(answer.league, COLUMNS, (row) => row.rating, linkTo)
    : html`<p>No named player has finished such a game.</p>`;
  showPage(html`<header class="line">
      <h1>League</h1>
      ${field("Game", select(kinds, "", { name: "game", onChange }))}
      ${field("From", html`<input name="since" type="date" max="2999-12-31" @change=${onChange} />`)}
      <button @click=${() => print()}>Print</button>
      <a class="button" href="/page/club/league.csv?${query}">Export CSV</a>
    </header>
    <section class="panel">${standings}</section>
    <p class="hint">Everyone begins at 1000. Beating a stronger player counts for more.</p>`);
}

/** @param {LeagueRowJson} row */
function linkTo({ name, moves }) {
  return moves ? html`<a href="/players?name=${encodeURIComponent(name)}">${name}</a>` : name;
}

show();
