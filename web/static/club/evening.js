// The evening that is under way: who came, who sits where, and the standings.

import { showJoinLink } from "../access/join.js";
import { ask, peek, sleep } from "../scripts/asking.js";
import { html, live, nothing, repeat } from "../scripts/dom.js";
import { checkbox, confirm, field, openForm, select } from "../scripts/forms.js";
import { tr, trp } from "../scripts/language.js";
import { offer } from "../scripts/sheets.js";
import { askToAddPlayers } from "./adding.js";
import { showPage } from "./frame.js";
import {
  byName,
  eveningStandings,
  eveningTitle,
  roundTitle,
  sittingOut,
  sittingOutLine,
} from "./parts.js";
import { askForResult, resultLine } from "./results.js";

/** @import { ClubJson, EveningJson, MemberJson, SeatingJson } from "../shapes.js" */

const POLL_MS = 2000; // How soon a refereed game's result is seen.
const USUAL_TABLE = 4; // players

/** Counts the changes sent, so that an answer from before the last is not drawn. */
let changes = 0;
/** @type {Promise<unknown>} */
let sending = Promise.resolve();

/**
 * Changes go one at a time, in the order in which they were made.
 * @param {string} path
 * @param {object} body
 * @param {HTMLElement} [problem]
 */
function change(path, body, problem) {
  const mine = ++changes;
  return (sending = sending.then(async () => {
    const club = await ask(`/page/club/${path}`, body, { problem });
    if (club && mine === changes) draw(club);
    return club;
  }));
}

async function refresh() {
  const seen = changes;
  await sending;
  const club = await peek("/page/club");
  if (club && seen === changes) draw(club);
}

/** @param {ClubJson} club */
function draw(club) {
  showPage(club.evening ? underWay(club, club.evening) : [opening(club), earlierEvenings(club)]);
}

/** @param {ClubJson} club */
function opening({ games, evenings }) {
  const begin = (/** @type {SubmitEvent & {target: HTMLFormElement}} */ event) => {
    event.preventDefault();
    change("evening", Object.fromEntries(new FormData(event.target)));
  };
  const kinds = games.map(({ name, title }) => [name, title]);
  return html`<section class="panel">
    <h1>${tr("A club evening")}</h1>
    <p>${tr("Tick who came. Juse makes the tables for each round, and keeps the standings.")}</p>
    <form class="line" @submit=${begin}>
      ${field(tr("Game"), select(kinds, evenings[0]?.game.name ?? "juse", { name: "game" }))}
      <button class="primary">${tr("Begin the evening")}</button>
    </form>
  </section>`;
}

/** @param {ClubJson} club */
function earlierEvenings({ evenings }) {
  if (!evenings.length) return nothing;
  const links = evenings.map(
    (each) => html`<li><a href="/club/evenings/${each.id}">${eveningTitle(each)}</a></li>`,
  );
  return html`<section class="panel"><h2>${tr("Earlier evenings")}</h2><ul>${links}</ul></section>`;
}

/**
 * @param {ClubJson} club
 * @param {EveningJson} evening
 */
function underWay({ roster }, evening) {
  const onTv = () => showJoinLink({ role: "viewer", title: tr("Every table, on a TV") });
  return html`<header class="line">
      <h1>${eveningTitle(evening)}</h1>
      <button @click=${onTv}>${tr("Show on a TV")}</button>
      <a class="button" href="/club/evenings/${evening.id}">${trp("an evening's results, to print", "Sheet")}</a>
      <button @click=${() => askToEnd(evening)}>${tr("End the evening")}</button>
    </header>
    ${evening.rounds.length ? presentRound(evening) : nothing}
    <div class="beside">
      ${attendance(roster, evening)}
      <section class="panel" ?hidden=${!evening.rounds.length}>
        <h2>${tr("Standings")}</h2>
        ${eveningStandings(evening)}
      </section>
    </div>`;
}

/**
 * @param {MemberJson[]} roster
 * @param {EveningJson} evening
 */
function attendance(roster, evening) {
  const here = new Set(evening.present.map(({ id }) => id));
  const mark = (/** @type {number[]} */ players, /** @type {boolean} */ present) =>
    change("evening/attendance", { players, present });
  const boxes = repeat(
    byName(roster),
    ({ id }) => id,
    ({ id, name }) =>
      checkbox(name, live(here.has(id)), ({ target }) => mark([id], target.checked)),
  );
  const absent = roster.map(({ id }) => id).filter((id) => !here.has(id));
  return html`<section class="panel">
    <h2>${tr("Who is here: {number}", { number: here.size })}</h2>
    <div class="ticks">${boxes}</div>
    <div class="line">
      <button @click=${async () => (await askToAddPlayers()) && refresh()}>${tr("Add players")}</button>
      <button ?hidden=${!absent.length} @click=${() => mark(absent, true)}>${tr("Tick everyone")}</button>
      <button class="primary" ?hidden=${evening.rounds.length > 0} @click=${() => askToDraw(evening, 1)}>
        ${tr("Make the tables")}
      </button>
    </div>
  </section>`;
}

/** @param {EveningJson} evening */
function presentRound(evening) {
  const [number, tables] = [evening.rounds.length, evening.rounds.at(-1) ?? []];
  const hasResults = tables.some(({ results }) => results.length);
  return html`<header class="line">
      <h2>${roundTitle(number)}</h2>
      <button ?hidden=${hasResults} @click=${() => askToDraw(evening, number)}>${trp("the seats of a round, by lot", "Draw again")}</button>
      <button class="primary" @click=${() => askToDraw(evening, number + 1)}>${tr("Next round")}</button>
    </header>
    <ul class="seatings">${tables.map((each) => tableTile(evening, each))}</ul>
    ${sittingOutLine(evening)}
    <p class="hint">${tr("Choose a name to swap seats.")}</p>`;
}

/**
 * @param {EveningJson} evening
 * @param {SeatingJson} seating
 */
function tableTile(evening, seating) {
  const title = tr("Table {number}", { number: seating.number });
  const seats = seating.players.map((player) => {
    const hasLeft = !evening.present.some(({ id }) => id === player.id);
    return html`<li>
      <button class="seat" title=${tr("Swap seats")} @click=${() => askToSwap(evening, player)}>
        <bdi>${player.name}</bdi>${hasLeft ? html`<span class="tag">${trp("a player, from the club evening", "has left")}</span>` : nothing}
      </button>
    </li>`;
  });
  const setUp = async () =>
    (await ask(`/page/club/seatings/${seating.id}/referee`, { title })) &&
    location.assign("/setup");
  const enter = async () => (await askForResult(evening, seating)) && refresh();
  const referee = seating.table
    ? html`<a class="button" href="/tables/${seating.table}">${tr("Go to the table")}</a>`
    : html`<button @click=${setUp}>${tr("Referee it")}</button>`;
  return html`<li class="panel">
    <h3>${title}</h3>
    <ol>${seats}</ol>
    ${seating.results.map((each) => resultLine(evening, each, refresh))}
    <div class="line">
      ${referee}<button @click=${enter}>${tr("Enter a result")}</button>
    </div>
  </li>`;
}

/**
 * @param {EveningJson} evening
 * @param {number} round
 */
function askToDraw({ present, rounds, game }, round) {
  const last = rounds.at(-1) ?? [];
  const usual = Math.round(present.length / Math.min(USUAL_TABLE, game.most));
  const tables = last.length || Math.max(1, usual, Math.ceil(present.length / game.most));
  const ways = [
    ["", tr("Mix the opponents")],
    ["yes", tr("Pair by standing")],
  ];
  const waiting = last.filter(({ results }) => round > rounds.length && !results.length);
  const fields = () => [
    waiting.map(
      ({ number }) =>
        html`<p><strong>${tr("Table {number} has no result yet.", { number })}</strong></p>`,
    ),
    field(
      tr("Tables"),
      html`<input name="tables" type="number" min="1" max="999" value=${tables} required />`,
    ),
    field(tr("Who plays whom"), select(ways, "", { name: "by_standing" }), round > 1),
    html`<p class="hint" ?hidden=${!last.some(({ table }) => table)}>
      ${tr("Refereed tables deal again for their new players. A game that is not over will not count.")}
    </p>`,
  ];
  openForm(roundTitle(round), fields, { label: tr("Seat them") }, (form, problem) => {
    const terms = { tables: Number(form.get("tables")), by_standing: !!form.get("by_standing") };
    return change("evening/rounds", { round, ...terms }, problem);
  });
}

/**
 * @param {EveningJson} evening
 * @param {MemberJson} player
 */
function askToSwap(evening, player) {
  const swap = (/** @type {MemberJson} */ other) => () =>
    change("evening/swap", { players: [player.id, other.id] });
  /** @type {import("../scripts/sheets.js").Offer[]} */
  const offers = sittingOut(evening).map((each) => [
    tr("{name}, sitting out", { name: each.name }),
    swap(each),
  ]);
  for (const { number, players } of evening.rounds.at(-1) ?? []) {
    for (const each of players.filter(({ id }) => id !== player.id)) {
      offers.push([tr("{name}, at table {number}", { name: each.name, number }), swap(each)]);
    }
  }
  offer(tr("Who swaps seats with {name}?", { name: player.name }), offers);
}

/** @param {EveningJson} evening */
async function askToEnd({ id }) {
  const words = [
    tr("Its tables are closed, and no round can be added. Its results stay in the league."),
  ];
  if (
    (await confirm(tr("End the evening?"), words, tr("End it"))) &&
    (await change("evening/end", {}))
  ) {
    location.assign(`/club/evenings/${id}`);
  }
}

while (true) {
  await refresh();
  await sleep(POLL_MS);
}
