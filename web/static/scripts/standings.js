// A match's standings, as a table.

import { html } from "./dom.js";

/** @typedef {{player: string, played: number, won: number, lost: number, points: number}} Standing */

/** What a match is counted in, by how its games end. */
const COUNTED = /** @type {const} */ ({
  winners: ["Won", "won"],
  losers: ["Lost", "lost"],
  scores: ["Points", "points"],
});

/** @typedef {keyof typeof COUNTED} Ranking */

/** @param {{standings: Standing[], ranks_by: Ranking, winners: string[], dealer: string}} match */
export function standingsTable({ standings, ranks_by, winners, dealer }) {
  const [title, key] = COUNTED[ranks_by];
  const heads = ["Player", "Games", title].map((head) => html("th", { scope: "col" }, head));
  const tag = (/** @type {string} */ name) =>
    winners.length ? winners.includes(name) && "winner" : name === dealer && "dealer";
  const rows = standings.map((row) =>
    html(
      "tr",
      {},
      html(
        "th",
        { scope: "row" },
        html("bdi", {}, row.player),
        tag(row.player) && html("span", { class: `tag ${tag(row.player)}` }, tag(row.player)),
      ),
      html("td", {}, `${row.played}`),
      html("td", {}, `${row[key]}`),
    ),
  );
  const head = html("thead", {}, html("tr", {}, ...heads));
  return html("table", { class: "standings" }, head, html("tbody", {}, ...rows));
}
