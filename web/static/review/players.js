// One player's figures from game to game.

import { ask } from "../scripts/asking.js";
import { byId, html, redraw, setText } from "../scripts/dom.js";
import { field, select } from "../scripts/forms.js";
import { count, pause, percent } from "../scripts/words.js";
import { lineChart } from "./chart.js";

/** @typedef {import("./shapes.js").Showing & {id: number, started_at: string}} Played */
/** @typedef {Record<"games" | "won" | "moves" | "fouls" | "uncalled" | "missed_plays", number> & Record<"accuracy" | "thinking_time", number | null>} Totals */

/** @type {[string, (totals: Totals) => string][]} */
const FIGURES = [
  ["Games", (totals) => `${totals.games}`],
  ["Won", (totals) => `${totals.won}`],
  ["Moves", (totals) => `${totals.moves}`],
  ["Accuracy", (totals) => percent(totals.accuracy)],
  ["Fouls", (totals) => `${totals.fouls}`],
  ["Fouls that nobody called", (totals) => `${totals.uncalled}`],
  ["Optional plays missed", (totals) => `${totals.missed_plays}`],
  ["Thinking time", (totals) => pause(totals.thinking_time)],
];

const address = new URLSearchParams(location.search);
/** @type {[{players: {name: string, games: number}[]}, import("./shapes.js").Choices]} */
const [{ players }, choices] = await Promise.all([
  ask("/page/library/players"),
  ask("/page/library/choices"),
]);
const sought = address.get("name")?.toLowerCase();
const who = select(
  "name",
  players.map(({ name, games }) => [name, `${name} (${count(games, "game")})`]),
  players.find(({ name }) => name.toLowerCase() === sought)?.name,
);
/** @type {[string, string][]} */
const kinds = choices.games.map(({ name, title }) => [name, title]);
const kind = select("game", [["", "All"], ...kinds], address.get("game") ?? "");

if (players.length) {
  byId("who").append(field("Player", who), field("Game", kind));
  byId("who").addEventListener("change", show);
  show();
} else {
  const advice = "Nobody has a finished game yet. Name the players of a game to follow them here.";
  redraw(byId("trends"), html("p", { class: "hint" }, advice));
}

async function show() {
  const asked = new URLSearchParams({ name: who.value, game: kind.value });
  history.replaceState(null, "", `?${asked}`);
  const trends = await ask(`/page/library/trends?${asked}`);
  if (!trends || asked.get("name") !== who.value || asked.get("game") !== kind.value) return;
  /** @type {Played[]} */
  const games = trends.games;
  setText("name", trends.name);
  setText("their-games", "Their games");
  const search = new URLSearchParams({ words: trends.name, game: kind.value });
  byId("their-games").setAttribute("href", `/games?${search}`);
  byId("practise").hidden = false;
  byId("practise").setAttribute("href", `/learn?${new URLSearchParams({ who: trends.name })}`);
  if (!games.length)
    return redraw(byId("trends"), html("p", { class: "hint" }, "No such games yet."));
  const accuracy = games.map((game) => game.accuracy);
  const thinking = games.map((game) => game.thinking_time);
  const slowest = Math.ceil(Math.max(...thinking.map((seconds) => seconds ?? 0)));
  const lowest = Math.min(0.8, Math.floor(5 * Math.min(...accuracy.map((a) => a ?? 1))) / 5);
  redraw(
    byId("trends"),
    panel("In figures", figures(trends.all, trends.earlier, trends.recent)),
    panel("Fouls by kind", foulBars(trends.fouls)),
    trend("Accuracy", games, accuracy, [lowest, 1], percent),
    slowest > 0 && trend("Thinking time", games, thinking, [0, slowest], pause),
  );
}

/**
 * @param {string} title
 * @param {...import("../scripts/dom.js").Child} content
 */
function panel(title, ...content) {
  return html("section", { class: "panel" }, html("h2", {}, title), ...content);
}

/**
 * @param {Totals} all
 * @param {Totals | null} earlier
 * @param {Totals | null} recent
 */
function figures(all, earlier, recent) {
  const columns = earlier && recent ? [all, earlier, recent] : [all];
  const headings = ["", "In all", "Earlier", `Last ${recent?.games}`].slice(0, columns.length + 1);
  const rows = FIGURES.map(([name, say]) =>
    html("tr", {}, html("th", {}, name), ...columns.map((each) => html("td", {}, say(each)))),
  );
  const head = html("tr", {}, ...headings.map((words) => html("th", {}, words)));
  return html("table", {}, html("thead", {}, head), html("tbody", {}, ...rows));
}

/** @param {{name: string, count: number}[]} fouls The commonest first. */
function foulBars(fouls) {
  if (!fouls.length) return html("p", {}, "Not one foul.");
  const rows = fouls.map(({ name, count }) => {
    const bar = html("div", { class: "bar" });
    bar.style.width = `${(100 * count) / fouls[0].count}%`;
    return html("tr", {}, html("th", {}, name), html("td", {}, `${count}`), html("td", {}, bar));
  });
  return html("table", {}, html("tbody", {}, ...rows));
}

/**
 * @param {string} name
 * @param {Played[]} games
 * @param {(number | null)[]} values
 * @param {[number, number]} range
 * @param {(value: number) => string} say
 */
function trend(name, games, values, range, say) {
  const day = (/** @type {Played} */ game) => new Date(game.started_at).toLocaleDateString();
  const { element } = lineChart({
    label: `${name} in each game: ${values.map((each) => (each === null ? "?" : say(each))).join(", ")}`,
    lines: [{ name, values }],
    range,
    say,
    ends: [day(games[0]), day(games[games.length - 1])],
    onPick: (point) => location.assign(`/games/${games[point].id}`),
  });
  const hint = `A point for each of the last ${count(games.length, "game")}. Choose one to review it.`;
  return panel(name, element, html("p", { class: "hint" }, hint));
}
