// What is under the replay: the chart, each player's figures, and the calls that were made.

import { withChips } from "../scripts/cards.js";
import { byId, html, redraw } from "../scripts/dom.js";
import { clock, pause, percent } from "../scripts/words.js";
import { lineChart } from "./chart.js";
import { anchor } from "./moves.js";

/** @typedef {import("./shapes.js").Story} Story */
/** @typedef {import("./shapes.js").Showing} Showing */

/**
 * @param {Story} story
 * @param {(index: number) => void} goTo
 * @returns {(index: number) => void} Moves the chart's cursor to a step.
 */
export function drawInsight(story, goTo) {
  drawShowings(story);
  drawCalls(story);
  return drawCounts(story, goTo);
}

/** @type {typeof drawInsight} */
function drawCounts({ deal, steps, summary, has_hands }, goTo) {
  const title = has_hands ? "Cards won" : "Cards left";
  const lines = summary.players.map(({ name }, seat) => ({
    name,
    values: [deal, ...steps].map(({ counts }) => counts?.[seat] ?? null),
  }));
  const known = [...new Set(lines.flatMap(({ values }) => values.flatMap((each) => each ?? [])))];
  const most = 2 * Math.ceil(Math.max(1, ...known) / 2);
  const fewest = 2 * Math.floor(Math.min(most - 2, ...known) / 2);
  let latest = steps.find(({ time }) => time !== null)?.time ?? 0;
  const times = [latest, ...steps.map(({ time }) => (latest = Math.max(latest, time ?? 0)))];
  const isTimed = latest > times[0];
  const chart = lineChart({
    label: `${title}, at the end: ${lines.map(({ name, values }) => `${name} ${values.at(-1) ?? "unknown"}`).join(", ")}`,
    lines,
    along: isTimed ? times : undefined,
    range: [fewest, most],
    say: String,
    ends: isTimed ? [clock(times[0]), clock(latest)] : ["The deal", `Move ${summary.moves}`],
    marks: steps.flatMap(({ remarks }, n) =>
      remarks.flatMap(({ kind, seat }) =>
        kind === "foul" ? { line: seat ?? 0, point: n + 1 } : [],
      ),
    ),
    onPick: (point) => goTo(point - 1),
  });
  const hint = `A triangle is a foul.${has_hands ? "" : " Cards that lie face down are counted from a fair deal."}`;
  redraw(byId("counts"), html("h2", {}, title), chart.element, html("p", { class: "hint" }, hint));
  return (index) => chart.pointAt(index + 1);
}

/** @param {Story} story */
function drawShowings({ summary: { players }, foul_names }) {
  const total = (/** @type {Showing} */ { fouls }) =>
    Object.values(fouls).reduce((a, b) => a + b, 0);
  /** @type {(name: string, say: (player: Showing) => string | number, kind?: string) => HTMLElement} */
  const row = (name, say, kind = "") =>
    html(
      "tr",
      { class: kind },
      html("th", { scope: "row" }, name),
      ...players.map((player) => html("td", {}, `${say(player)}`)),
    );
  const kinds = Object.keys(foul_names).filter((kind) => players.some(({ fouls }) => fouls[kind]));
  const names = players.map(({ name, is_person }) => {
    const href = `/players?${new URLSearchParams({ name })}`;
    return html(
      "th",
      { scope: "col" },
      html(is_person ? "a" : "span", is_person ? { href } : {}, name),
    );
  });
  const figures = html(
    "tbody",
    {},
    row("Accuracy", (player) => percent(player.accuracy), "lead"),
    row("Moves", (player) => player.moves),
    row("Fouls", total),
    ...kinds.map((kind) => row(foul_names[kind], (player) => player.fouls[kind] ?? 0, "part")),
    row("Fouls that nobody called", (player) => player.uncalled),
    row("Optional plays missed", (player) => player.missed_plays),
    row("Thinking time", (player) => pause(player.thinking_time)),
  );
  const table = html("table", {}, html("thead", {}, html("tr", {}, html("td"), ...names)), figures);
  const hint =
    "Accuracy is the share of moves without a foul. Thinking time is the usual wait for a move.";
  redraw(
    byId("showings"),
    html("h2", {}, "Players"),
    html("div", { class: "wide" }, table),
    html("p", { class: "hint" }, hint),
  );
}

/** @param {Story} story */
function drawCalls({ calls, steps, origin }) {
  const rows = calls.map(({ time, step, words, fate }) => {
    const link = html("a", { href: anchor(steps[step ?? -1]) }, clock(time));
    return html(
      "li",
      {},
      link,
      " ",
      ...withChips(words),
      " ",
      html("span", { class: "hint" }, fate),
    );
  });
  const title = origin === "video" ? "Called on first viewing" : "Called at the time";
  byId("calls").hidden = !calls.length;
  redraw(byId("calls"), html("h2", {}, title), html("ul", {}, ...rows));
}
