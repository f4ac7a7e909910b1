// A match's standings, as a table.

import { html, nothing } from "./dom.js";
import { table, tableRow } from "./html-table.js";

/** What a match is counted in, by how its games end. */
export const COUNTED = /** @type {const} */ ({
  winners: ["Won", "won"],
  losers: ["Lost", "lost"],
  scores: ["Points", "points"],
});

/** @param {Pick<import("../shapes.js").MatchJson, "standings" | "ranks_by" | "winners" | "dealer"> & {note?: string | null}} match */
export function standingsTable({ standings, ranks_by, winners, dealer, note }) {
  const [title, key] = COUNTED[ranks_by];
  const heads = ["Player", "Games", title].map((head) => html`<th scope="col">${head}</th>`);
  const rows = standings.map((row) => {
    const [name, kind] = [row.player, winners.length ? "winner" : "dealer"];
    const isTagged = winners.length ? winners.includes(name) : name === dealer;
    const tag = isTagged ? html`<span class="tag ${kind}">${kind}</span>` : nothing;
    const figures = [row.played, row[key]].map((figure) => html`<td>${figure}</td>`);
    return tableRow([html`<th scope="row"><bdi>${name}</bdi>${tag}</th>`, figures]);
  });
  return [table(heads, rows, "standings"), note ? html`<p class="problem">${note}</p>` : nothing];
}
