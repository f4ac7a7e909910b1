// A match's standings, as a table.

import { html, nothing } from "./dom.js";
import { table, tableRow } from "./html-table.js";
import { tr } from "./language.js";
import { number } from "./words.js";

/** What a match is counted in, by how its games end. */
export const COUNTED = /** @type {const} */ ({
  winners: [tr("Won"), "won"],
  losers: [tr("Lost"), "lost"],
  scores: [tr("Points"), "points"],
});

/** @param {Pick<import("../shapes.js").MatchJson, "standings" | "ranks_by" | "winners" | "dealer"> & {note?: string | null}} match */
export function standingsTable({ standings, ranks_by, winners, dealer, note }) {
  const [title, key] = COUNTED[ranks_by];
  const heads = [tr("Player"), tr("Games"), title].map(
    (head) => html`<th scope="col">${head}</th>`,
  );
  const rows = standings.map((row) => {
    const name = row.player;
    const [kind, role] = winners.length ? ["winner", tr("winner")] : ["dealer", tr("dealer")];
    const isTagged = winners.length ? winners.includes(name) : name === dealer;
    const tag = isTagged ? html`<span class="tag ${kind}">${role}</span>` : nothing;
    const figures = [row.played, row[key]].map((figure) => html`<td>${number(figure)}</td>`);
    return tableRow([html`<th scope="row"><bdi>${name}</bdi>${tag}</th>`, figures]);
  });
  return [table(heads, rows, "standings"), note ? html`<p class="problem">${note}</p>` : nothing];
}
