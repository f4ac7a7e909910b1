// One player's figures from game to game.

import { ask } from "../scripts/asking.js";
import { byId, html, nothing, render, setText } from "../scripts/dom.js";
import { field, select } from "../scripts/forms.js";
import { table, tableRow } from "../scripts/html-table.js";
import { language, tr, trn, trp } from "../scripts/language.js";
import { withCommas } from "../scripts/lists.js";
import { date, number, pause, percent } from "../scripts/words.js";
import { lineChart } from "./chart.js";

/** @typedef {import("../shapes.js").FiguresJson & {id: number, started_at: string}} Played */
/** @typedef {Record<"games" | "won" | "moves" | "fouls" | "uncalled" | "missed_plays", number> & Record<"accuracy" | "thinking_time", number | null>} Totals */

/** @type {[string, (totals: Totals) => string][]} */
const FIGURES = [
  [tr("Games"), (totals) => number(totals.games)],
  [trp("how many games", "Won"), (totals) => number(totals.won)],
  [tr("Moves"), (totals) => number(totals.moves)],
  [tr("Accuracy"), (totals) => percent(totals.accuracy)],
  [tr("Fouls"), (totals) => number(totals.fouls)],
  [tr("Fouls that nobody called"), (totals) => number(totals.uncalled)],
  [tr("Optional plays missed"), (totals) => number(totals.missed_plays)],
  [tr("Thinking time"), (totals) => pause(totals.thinking_time)],
];

const address = new URLSearchParams(location.search);
/** @type {[{players: {name: string, games: number}[]}, import("../shapes.js").ImportChoicesJson]} */
const [{ players }, choices] = await Promise.all([
  ask("/page/library/players"),
  ask("/page/library/choices"),
]);
const sought = address.get("name")?.normalize().toLowerCase();
const { compare } = new Intl.Collator(language.tag);
players.sort((a, b) => b.games - a.games || compare(a.name, b.name));
const people = players.map(({ name, games }) => [
  name,
  trn("{name} ({count} game)", "{name} ({count} games)", games, { name }),
]);
const kinds = [["", trp("games", "All")], ...choices.games.map(({ name, title }) => [name, title])];
const form = /** @type {HTMLFormElement} */ (byId("who"));

if (players.length) {
  const person = players.find(({ name }) => name.normalize().toLowerCase() === sought)?.name;
  const who = field(tr("Player"), select(people, person, { name: "name" }));
  render(
    [who, field(tr("Game"), select(kinds, address.get("game") ?? "", { name: "game" }))],
    form,
  );
  form.addEventListener("change", show);
  show();
} else {
  const advice = tr(
    "Nobody has a finished game yet. Name the players of a game to follow them here.",
  );
  render(html`<p class="hint">${advice}</p>`, byId("trends"));
}

async function show() {
  const filled = new FormData(form);
  const [name, game] = [`${filled.get("name")}`, `${filled.get("game")}`];
  const asked = `?${new URLSearchParams({ name, game })}`;
  history.replaceState(null, "", asked);
  const trends = await ask(`/page/library/trends${asked}`);
  if (!trends || asked !== location.search) return;
  /** @type {Played[]} */
  const games = trends.games;
  setText("name", trends.name);
  setText("their-games", tr("Their games"));
  const search = new URLSearchParams({ player: trends.name, game });
  byId("their-games").setAttribute("href", `/games?${search}`);
  byId("practise").hidden = false;
  byId("practise").setAttribute("href", `/learn?${new URLSearchParams({ who: trends.name })}`);
  const warning = trends.impossible.length ? impossibleGames(trends.impossible) : nothing;
  const none = html`<p class="hint">${tr("No such games yet.")}</p>`;
  if (!games.length) return render([warning, none], byId("trends"));
  const accuracy = games.map((each) => each.accuracy);
  const thinking = games.map((each) => each.thinking_time);
  const slowest = Math.ceil(Math.max(...thinking.map((seconds) => seconds ?? 0)));
  const lowest = Math.min(0.8, Math.floor(5 * Math.min(...accuracy.map((a) => a ?? 1))) / 5);
  const panels = [
    warning,
    panel(tr("In figures"), figures(trends.all, trends.earlier, trends.recent)),
    panel(tr("Fouls by kind"), foulBars(trends.fouls)),
    trend(tr("Accuracy"), games, accuracy, [lowest, 1], percent),
    slowest > 0 ? trend(tr("Thinking time"), games, thinking, [0, slowest], pause) : nothing,
  ];
  render(panels, byId("trends"));
}

/**
 * @param {string} title
 * @param {import("../scripts/dom.js").Content} body
 */
function panel(title, body) {
  return html`<section class="panel">
    <h2>${title}</h2>
    ${body}
  </section>`;
}

/** @param {{id: number, started_at: string, words: string}[]} games */
function impossibleGames(games) {
  const rows = games.map(
    ({ id, started_at, words }) =>
      html`<p class="problem"><a href="/games/${id}">${date(started_at)}</a>: ${words}</p>`,
  );
  return panel(
    trn("{count} game counted only in part", "{count} games counted only in part", games.length),
    rows,
  );
}

/**
 * @param {Totals} all
 * @param {Totals | null} earlier
 * @param {Totals | null} recent
 */
function figures(all, earlier, recent) {
  const columns = earlier && recent ? [all, earlier, recent] : [all];
  const headings = [
    "",
    tr("In all"),
    tr("Earlier"),
    trp("the most recent games", "Last {number}", { number: recent?.games ?? 0 }),
  ].slice(0, columns.length + 1);
  const rows = FIGURES.map(([name, say]) =>
    tableRow([html`<th>${name}</th>`, columns.map((each) => html`<td>${say(each)}</td>`)]),
  );
  const heads = headings.map((words) => html`<th>${words}</th>`);
  return table(heads, rows);
}

/** @param {{name: string, count: number}[]} fouls The commonest first. */
function foulBars(fouls) {
  if (!fouls.length) return html`<p>${tr("Not one foul.")}</p>`;
  const rows = fouls.map(
    ({ name, count }) =>
      html`<tr>
        <th>${name}</th>
        <td>${number(count)}</td>
        <td><div class="bar" .style="width: ${(100 * count) / fouls[0].count}%"></div></td>
      </tr>`,
  );
  return table(null, rows);
}

/**
 * @param {string} name
 * @param {Played[]} games
 * @param {(number | null)[]} values
 * @param {[number, number]} range
 * @param {(value: number) => string} say
 */
function trend(name, games, values, range, say) {
  const day = (/** @type {Played} */ game) =>
    new Date(game.started_at).toLocaleDateString(language.tag);
  const chart = lineChart({
    label: tr("{measure} in each game: {figures}", {
      measure: name,
      figures: withCommas(values.map((each) => (each === null ? "?" : say(each)))),
    }),
    lines: [{ name, values }],
    range,
    say,
    ends: [day(games[0]), day(games[games.length - 1])],
    onPick: (point) => location.assign(`/games/${games[point].id}`),
  });
  const hint = trn(
    "A point for the last game. Choose it to review it.",
    "A point for each of the last {count} games. Choose one to review it.",
    games.length,
  );
  return panel(name, [chart, html`<p class="hint">${hint}</p>`]);
}
