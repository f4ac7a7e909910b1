// The list of games and matches, and the search through it, which is kept in the address.

import { ask } from "../scripts/asking.js";
import { byId, html, keysFrom, nothing, onClick, render, repeat, setText } from "../scripts/dom.js";
import { tr, trn, trp } from "../scripts/language.js";
import { standingsTable } from "../scripts/standings.js";
import { withCommas } from "../scripts/lists.js";
import { date, dotted, span } from "../scripts/words.js";
import { takeImports } from "./imports.js";
import { remove, rename } from "./keeping.js";
import { ORIGINS } from "./origins.js";

/** @typedef {import("../shapes.js").ListingJson} Listing */

const TYPING_MS = 200;
const form = /** @type {HTMLFormElement} */ (byId("search"));
const address = new URLSearchParams(location.search);
const matchKey = address.get("match");
const firstPage = ask(`/page/library?${query(address, 0)}`);
/** @type {import("../shapes.js").ImportChoicesJson} */
const choices = await ask("/page/library/choices");
/** @param {string} game It may be one that is not saved here. */
const titleOf = (game) => choices.games.find(({ name }) => name === game)?.title ?? game;
/** @type {Listing[]} */
let shown = [];
let [latest, typing] = [0, 0];

if (address.has("player"))
  setText("heading", tr("Games of {name}", { name: `${address.get("player")}` }));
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
const forgetImport = takeImports(choices, reload);
byId("library").hidden = false;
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

async function load(skip = 0, most = 0) {
  const mine = ++latest;
  const answer = await ask(`/page/library?${query(address, skip)}&most=${most}`);
  if (mine === latest) show(answer, skip);
}

/** With the older games that are shown, so that the page stays where it is. */
function reload() {
  load(0, shown.length);
}

/**
 * @param {{games: Listing[], total: number} | null} answer
 * @param {number} skip
 */
function show(answer, skip) {
  if (!answer) return;
  shown = [...shown.slice(0, skip), ...answer.games];
  const none = address.size
    ? tr("No game matches that.")
    : tr("No games yet. Every game that Juse referees will be here, ready to go through.");
  setText("found", answer.total ? trn("{count} game", "{count} games", answer.total) : none);
  form.hidden = !answer.total && !address.size;
  byId("more").hidden = shown.length >= answer.total;
  const rows = repeat(shown, keysFrom(shown.map(({ id }) => id)), (game, n) => {
    const opensMatch = game.match && !matchKey && game.match.key !== shown[n - 1]?.match?.key;
    return [opensMatch ? matchRow(game) : nothing, gameRow(game)];
  });
  render(rows, byId("games"));
}

/** @param {Listing} game */
function matchRow({ match, game }) {
  const name = match?.title || tr("A match of {game}", { game: titleOf(game) });
  const link = html`<a href="/games?match=${match?.key}"><bdi>${name}</bdi></a>`;
  return html`<li class="match">${link} · ${trn("{count} game", "{count} games", match?.games ?? 0)}</li>`;
}

/** @param {Listing} listing */
function gameRow({ id, game, title, origin, started_at, note, at_table, match, summary }) {
  const players = summary && withCommas(summary.players.map(({ name }) => name));
  const name = title || players || titleOf(game);
  const href = at_table === null ? `/games/${id}` : `/tables/${at_table}`;
  const path = `/page/library/games/${id}`;
  const facts = dotted(titleOf(game), title && players, date(started_at), ORIGINS[origin]);
  const figures =
    summary &&
    dotted(
      trn("{count} move", "{count} moves", summary.moves),
      trn("{count} foul", "{count} fouls", summary.fouls),
      summary.seconds !== null && span(summary.seconds),
    );
  const ending = summary?.impossible?.words ?? summary?.result ?? tr("Not finished");
  const result = at_table === null ? ending : tr("At its table now");
  const link = html`<a href=${href}><bdi>${name}</bdi></a>`;
  const tags = [
    note
      ? html`<span class="tag" title=${note}>${trp("a video that ends too soon", "cut off")}</span>`
      : nothing,
    summary?.misfit
      ? html`<span class="tag" title=${summary.misfit.words}>${tr("wrong game?")}</span>`
      : nothing,
  ];
  const onRename = async () => (await rename(tr("Rename this game"), path, title)) && refresh();
  const onDelete = async () => {
    if (!(await remove(tr("Delete “{name}”?", { name }), path))) return;
    forgetImport(id);
    refresh();
  };
  return html`<li class=${match && !matchKey ? "game in-match" : "game"}>
    <div>
      ${link}${tags}
      <p class="hint">${facts}</p>
    </div>
    <div>
      <p class=${summary?.impossible ? "problem" : ""}>${result}</p>
      <p class="hint">${figures}</p>
    </div>
    <div class="choices" ?hidden=${at_table !== null}>
      <button aria-label=${tr("Rename {name}", { name })} @click=${onRename}>${tr("Rename")}</button>
      <button aria-label=${tr("Delete {name}", { name })} @click=${onDelete}>${tr("Delete")}</button>
    </div>
  </li>`;
}

function refresh() {
  reload();
  showMatch();
}

async function showMatch() {
  if (!matchKey) return;
  const path = `/page/library/matches/${encodeURIComponent(matchKey)}`;
  const problem = Object.assign(document.createElement("p"), { className: "hint" });
  const match = await ask(path, undefined, { problem });
  const back = html`<a class="button" href="/games">${tr("All games")}</a>`;
  byId("match").hidden = false;
  if (!match) return render(html`<div class="heading">${problem}${back}</div>`, byId("match"));
  const question = trn(
    "Delete this match and its {count} game?",
    "Delete this match and its {count} games?",
    match.games,
  );
  const onRename = async () =>
    (await rename(tr("Rename this match"), path, match.title)) && refresh();
  const onDelete = async () => (await remove(question, path)) && location.assign("/games");
  const heading = html`<div class="heading">
    <h2><bdi>${match.title || tr("This match")}</bdi></h2>
    ${back}
    <button @click=${onRename}>${tr("Rename match")}</button>
    <button @click=${onDelete}>${tr("Delete match")}</button>
  </div>`;
  render([heading, standingsTable({ ...match, dealer: "" })], byId("match"));
}
