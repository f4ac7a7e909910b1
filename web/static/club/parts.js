// Standings, seats and results, as the club's pages and the television show them.

import { html, nothing } from "../scripts/dom.js";
import { table, tableRow } from "../scripts/html-table.js";
import { language, tr, trp } from "../scripts/language.js";
import { withCommas } from "../scripts/lists.js";
import { number } from "../scripts/words.js";

/** @import { Content } from "../scripts/dom.js" */
/** @import { EveningJson, LeagueRowJson, ListedEveningJson, MemberJson, ResultJson } from "../shapes.js" */

/**
 * Players whose first figures are equal share a place.
 * @param {LeagueRowJson[]} rows
 * @param {[string, (row: LeagueRowJson) => string][]} columns
 * @param {(row: LeagueRowJson) => unknown} merit
 * @param {(row: LeagueRowJson) => Content} name
 */
export function ranking(rows, columns, merit, name = (row) => row.name) {
  const heads = ["#", tr("Player"), ...columns.map(([head]) => head)];
  const lines = rows.map((row) =>
    tableRow([
      html`<td>${number(1 + rows.findIndex((other) => merit(other) === merit(row)))}</td>`,
      html`<th scope="row"><bdi>${name(row)}</bdi></th>`,
      columns.map(([, say]) => html`<td>${say(row)}</td>`),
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
    [trp("how many games", "Played"), (row) => number(row.played)],
    game.ranks_by === "losers"
      ? [trp("how many games", "Not lost"), (row) => number(row.won)]
      : [trp("how many games", "Won"), (row) => number(row.won)],
  ];
  if (game.ranks_by === "scores") columns.push([tr("Points"), (row) => number(row.points)]);
  return ranking(standings, columns, (row) => `${row.points} ${row.won}`);
}

/**
 * @param {ResultJson} result
 * @param {EveningJson["game"]} game
 */
export function resultWords({ placings }, { ranks_by }) {
  if (ranks_by === "scores") {
    return withCommas(
      placings.map(({ name, score }) => tr("{name} {score}", { name, score: score ?? "?" })),
    );
  }
  if (!placings.some(({ won }) => won)) return trp("a game that nobody won", "Drawn");
  const named = placings.filter(({ won }) => won === (ranks_by === "winners"));
  const names = withCommas(named.map(({ name }) => name));
  return ranks_by === "winners"
    ? tr("Won by {names}", { names })
    : tr("Lost by {names}", { names });
}

/**
 * Those who are there, and have no seat in the present round.
 * @param {EveningJson} evening
 */
export function sittingOut({ present, rounds }) {
  const seated = rounds.at(-1)?.flatMap(({ players }) => players.map(({ id }) => id));
  return seated ? byName(present).filter(({ id }) => !seated.includes(id)) : [];
}

/** @param {EveningJson} evening */
export function sittingOutLine(evening) {
  const names = withCommas(sittingOut(evening).map(({ name }) => name));
  return names ? html`<p class="hint">${tr("Sitting out: {names}", { names })}</p>` : nothing;
}

/** @param {ListedEveningJson} evening */
export function eveningTitle({ game, started_at }) {
  const day = new Date(started_at).toLocaleDateString(language.tag, { dateStyle: "long" });
  return withCommas([game.title, day]);
}

/** @param {number} round */
export function roundTitle(round) {
  return trp("of a club evening", "Round {number}", { number: round });
}

/**
 * In the order of the viewer's alphabet.
 * @param {MemberJson[]} players
 */
export function byName(players) {
  const { compare } = new Intl.Collator(language.tag, { numeric: true });
  return [...players].sort((a, b) => compare(a.name, b.name));
}
