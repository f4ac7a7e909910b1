// The list of games and matches, and the search through it, which is kept in the address.

import { ask } from "../scripts/asking.js";
import { button, byId, html, onClick, redraw, setText } from "../scripts/dom.js";
import { standingsTable } from "../scripts/standings.js";
import { count, date, dotted, span } from "../scripts/words.js";
import { takeImports } from "./imports.js";
import { remove, rename } from "./keeping.js";
import { ORIGINS } from "./origins.js";

/** @typedef {import("./shapes.js").Listing} Listing */

const TYPING_MS = 200;
const form = /** @type {HTMLFormElement} */ (byId("search"));
const address = new URLSearchParams(location.search);
const matchKey = address.get("match");
const firstPage = ask(`/page/library?${query(address, 0)}`);
/** @type {import("./shapes.js").Choices} */
const choices = await ask("/page/library/choices");
const titles = Object.fromEntries(choices.games.map(({ name, title }) => [name, title]));
/** @type {Listing[]} */
let shown = [];
let [latest, typing] = [0, 0];

byId("kinds").append(...choices.games.map(({ name, title }) => new Option(title, name)));
for (const control of form.querySelectorAll("input, select")) {
  const field = /** @type {HTMLInputElement} */ (control);
  field.value = address.get(field.name) ?? "";
}
form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("input", () => {
  for (const [name, value] of new FormData(form)) {
    if (value) address.set(name, `${value}`);
    else address.delete(name);
  }
  history.replaceState(null, "", `${location.pathname}?${address}`.replace(/\?$/, ""));
  clearTimeout(typing);
  typing = setTimeout(load, TYPING_MS);
});
onClick("more", () => load(shown.length));
takeImports(choices, () => load());
show(await firstPage, 0);
showMatch();

/**
 * The days are the browser's own.
 * @param {URLSearchParams} search
 * @param {number} skip
 */
function query(search, skip) {
  const asked = new URLSearchParams({ ...Object.fromEntries(search), skip: `${skip}` });
  for (const [name, sent, later] of /** @type {const} */ ([
    ["since", "since", 0],
    ["until", "before", 1],
  ])) {
    const day = new Date(`${search.get(name)}T00:00`);
    day.setDate(day.getDate() + later);
    asked.delete(name);
    if (day.getFullYear() > 1900) asked.set(sent, day.toISOString());
  }
  return asked;
}

async function load(skip = 0) {
  const mine = ++latest;
  const answer = await ask(`/page/library?${query(address, skip)}`);
  if (mine === latest) show(answer, skip);
}

/**
 * @param {{games: Listing[], total: number} | null} answer
 * @param {number} skip
 */
function show(answer, skip) {
  if (!answer) return;
  shown = [...shown.slice(0, skip), ...answer.games];
  const nothing = address.size
    ? "No game matches that."
    : "No games yet. Every game that Juse referees will be here, ready to go through.";
  setText("found", answer.total ? count(answer.total, "game") : nothing);
  form.hidden = !answer.total && !address.size;
  byId("more").hidden = shown.length >= answer.total;
  const rows = shown.flatMap((game, n) => {
    const opensMatch = game.match && !matchKey && game.match.key !== shown[n - 1]?.match?.key;
    return [opensMatch && matchRow(game), gameRow(game)];
  });
  redraw(byId("games"), ...rows);
}

/** @param {Listing} game */
function matchRow({ match, game }) {
  const name = html("bdi", {}, match?.title || `A match of ${titles[game]}`);
  const link = html("a", { href: `/games?match=${match?.key}` }, name);
  return html("li", { class: "match" }, link, ` · ${count(match?.games ?? 0, "game")}`);
}

/** @param {Listing} listing */
function gameRow({ id, game, title, origin, started_at, note, at_table, match, summary }) {
  const players = summary?.players.map(({ name }) => name).join(", ");
  const name = title || players || titles[game];
  const href = at_table === null ? `/games/${id}` : `/tables/${at_table}`;
  const path = `/page/library/games/${id}`;
  const facts = dotted(titles[game], title && players, date(started_at), ORIGINS[origin]);
  const figures =
    summary &&
    dotted(
      count(summary.moves, "move"),
      count(summary.fouls, "foul"),
      summary.seconds !== null && span(summary.seconds),
    );
  const result = at_table === null ? (summary?.result ?? "Not finished") : "At its table now";
  /** @type {(label: string, act: () => Promise<unknown>) => HTMLElement} */
  const action = (label, act) =>
    button(
      { "aria-label": `${label} ${name}`, "data-key": `${label} ${id}` },
      async () => (await act()) && refresh(),
      label,
    );
  return html(
    "li",
    { class: match && !matchKey ? "game in-match" : "game" },
    html(
      "div",
      {},
      html("a", { href }, html("bdi", {}, name)),
      note && html("span", { class: "tag", title: note }, "cut off"),
      summary?.misfit && html("span", { class: "tag", title: summary.misfit.words }, "wrong game?"),
      html("p", { class: "hint" }, facts),
    ),
    html("div", {}, html("p", {}, result), html("p", { class: "hint" }, figures)),
    at_table === null &&
      html(
        "div",
        { class: "choices" },
        action("Rename", () => rename("game", path, title)),
        action("Delete", () => remove(`“${name}”`, path)),
      ),
  );
}

function refresh() {
  load();
  showMatch();
}

async function showMatch() {
  if (!matchKey) return;
  const path = `/page/library/matches/${encodeURIComponent(matchKey)}`;
  const problem = html("p", { class: "hint" });
  const match = await ask(path, undefined, { problem });
  const back = html("a", { class: "button", href: "/games" }, "All games");
  byId("match").hidden = false;
  if (!match) return redraw(byId("match"), html("div", { class: "heading" }, problem, back));
  const what = `this match and its ${count(match.games, "game")}`;
  redraw(
    byId("match"),
    html(
      "div",
      { class: "heading" },
      html("h2", {}, html("bdi", {}, match.title || "This match")),
      back,
      button(
        {},
        async () => (await rename("match", path, match.title)) && refresh(),
        "Rename match",
      ),
      button(
        {},
        async () => (await remove(what, path)) && location.assign("/games"),
        "Delete match",
      ),
    ),
    standingsTable({ ...match, dealer: "" }),
  );
}
