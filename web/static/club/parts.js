// Standings, seats and results, as the club's pages and the television show them.

import { html, nothing } from "../scripts/dom.js";
import { table, tableRow } from "../scripts/html-table.js";

/** @import { Content } from "../scripts/dom.js" */
/** @import { EveningJson, LeagueRowJson, ListedEveningJson, ResultJson } from "../shapes.js" */

/**
 * Players whose first figures are equal share a place.
 * @param {LeagueRowJson[]} rows
 * @param {[string, (row: LeagueRowJson) => Content][]} columns
 * @param {(row: LeagueRowJson) => unknown} merit
 * @param {(row: LeagueRowJson) => Content} name
 */
export function ranking(rows, columns, merit, name = (row) => row.name) {
  const heads = ["#", "Player", ...columns.map(([head]) => head)];
  const lines = rows.map((row) =>
    tableRow([
      html`<td>${1 + rows.findIndex((other) => merit(other) === merit(row))}</td>`,
      html`<th scope="row"><bdi>${name(row)}</bdi></th>`,
      columns.map(([, figure]) => html`<td>${figure(row)}</td>`),
    ]),
  );
  return table(
    heads.map((head) => html`<th scope="col">${head}</th>`),
    lines,
    "ranking",
  );
}

/** @param {EveningJson} evening */
export function eveningStandings({ standings, game }) {
  /** @type {Parameters<typeof ranking>[1]} */
  const columns = [
    ["Played", (row) => row.played],
    game.ranks_by === "losers" ? ["Not lost", (row) => row.won] : ["Won", (row) => row.won],
  ];
  if (game.ranks_by === "scores") columns.push(["Points", (row) => row.points]);
  return ranking(standings, columns, (row) => `${row.points} ${row.won}`);
}

/**
 * @param {ResultJson} result
 * @param {EveningJson["game"]} game
 */
export function resultWords({ placings }, { ranks_by }) {
  if (ranks_by === "scores") return placings.map((each) => `${each.name} ${each.score}`).join(", ");
  if (!placings.some(({ won }) => won)) return "Drawn";
  const named = placings.filter(({ won }) => won === (ranks_by === "winners"));
  const names = named.map(({ name }) => name).join(", ");
  return ranks_by === "winners" ? `Won by ${names}` : `Lost by ${names}`;
}

/**
 * Those who are there, and have no seat in the present round.
 * @param {EveningJson} evening
 */
export function sittingOut({ present, rounds }) {
  const seated = rounds.at(-1)?.flatMap(({ players }) => players.map(({ id }) => id));
  return seated ? present.filter(({ id }) => !seated.includes(id)) : [];
}

/** @param {EveningJson} evening */
export function sittingOutLine(evening) {
  const names = sittingOut(evening).map(({ name }) => name);
  return names.length ? html`<p class="hint">Sitting out: ${names.join(", ")}</p>` : nothing;
}

/** @param {ListedEveningJson} evening */
export function eveningTitle({ game, started_at }) {
  return `${game.title}, ${new Date(started_at).toLocaleDateString([], { dateStyle: "long" })}`;
}
