// What is under the replay: the chart, each player's figures, and the calls that were made.

import { withChips } from "../scripts/cards.js";
import { byId, html, render } from "../scripts/dom.js";
import { table, tableRow } from "../scripts/html-table.js";
import { tr } from "../scripts/language.js";
import { withCommas } from "../scripts/lists.js";
import { clock, number, pause, percent } from "../scripts/words.js";
import { lineChart } from "./chart.js";
import { anchor } from "./moves.js";

/** @import { Content } from "../scripts/dom.js" */
/** @typedef {import("../shapes.js").ReviewJson} Review */
/** @typedef {import("../shapes.js").FiguresJson} Figures */

/**
 * @param {Review} review
 * @param {number} index The step that the cursor is on.
 * @param {(index: number) => void} goTo
 */
export function drawCounts({ deal, steps, summary, has_hands }, index, goTo) {
  const title = has_hands ? tr("Cards won") : tr("Cards left");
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
  const scores = lines.map(({ name, values }) =>
    tr("{name} {score}", { name, score: values.at(-1) ?? "?" }),
  );
  const chart = lineChart({
    label: tr("{measure}, at the end: {figures}", { measure: title, figures: withCommas(scores) }),
    lines,
    along: isTimed ? times : undefined,
    range: [fewest, most],
    say: number,
    ends: isTimed
      ? [clock(times[0]), clock(latest)]
      : [tr("The deal"), tr("Move {number}", { number: summary.moves })],
    marks: steps.flatMap(({ remarks }, n) =>
      remarks.flatMap(({ kind, seat }) =>
        kind === "foul" ? { line: seat ?? 0, point: n + 1 } : [],
      ),
    ),
    cursor: index + 1,
    onPick: (point) => goTo(point - 1),
  });
  const dealt = has_hands ? "" : tr("Cards that lie face down are counted from a fair deal.");
  const hint = html`<p class="hint">${tr("A triangle is a foul.")} ${dealt}</p>`;
  render([html`<h2>${title}</h2>`, chart, hint], byId("counts"));
}

/** @param {Review} review */
export function drawShowings({ summary: { players }, foul_names }) {
  const total = (/** @type {Figures} */ { fouls }) =>
    number(Object.values(fouls).reduce((a, b) => a + b, 0));
  /** @type {(name: string, say: (player: Figures) => string, kind?: string) => Content} */
  const row = (name, say, kind = "") => {
    const figures = players.map((player) => html`<td>${say(player)}</td>`);
    return tableRow([html`<th scope="row">${name}</th>`, figures], kind);
  };
  const kinds = Object.keys(foul_names).filter((kind) => players.some(({ fouls }) => fouls[kind]));
  const names = players.map(({ name, is_person }) => {
    const link = html`<a href="/players?name=${encodeURIComponent(name)}">${name}</a>`;
    return html`<th scope="col"><bdi>${is_person ? link : name}</bdi></th>`;
  });
  const rows = [
    row(tr("Accuracy"), (player) => percent(player.accuracy), "lead"),
    row(tr("Moves"), (player) => number(player.moves)),
    row(tr("Fouls"), total),
    kinds.map((kind) => row(foul_names[kind], (player) => number(player.fouls[kind] ?? 0), "part")),
    row(tr("Fouls that nobody called"), (player) => number(player.uncalled)),
    row(tr("Optional plays missed"), (player) => number(player.missed_plays)),
    row(tr("Thinking time"), (player) => pause(player.thinking_time)),
  ];
  const panel = html`<h2>${tr("Players")}</h2>
    <div class="wide">${table([html`<td></td>`, names], rows)}</div>
    <p class="hint">
      ${tr("Accuracy is the share of moves without a foul. Thinking time is the usual wait for a move.")}
    </p>`;
  render(panel, byId("showings"));
}

/** @param {Review} review */
export function drawCalls({ calls, steps, origin }) {
  const rows = calls.map(({ time, step, words, fate }) => {
    const link = html`<a href=${anchor(steps[step ?? -1])}>${clock(time)}</a>`;
    return html`<li>${link} ${withChips(words)} <span class="hint">${fate}</span></li>`;
  });
  const title = origin === "video" ? tr("Called on first viewing") : tr("Called at the time");
  const panel = html`<h2>${title}</h2>
    <ul>
      ${rows}
    </ul>`;
  byId("calls").hidden = !calls.length;
  render(panel, byId("calls"));
}
