// All of one evening, to print. Its results can still be put right here.

import { ask } from "../scripts/asking.js";
import { html } from "../scripts/dom.js";
import { confirm } from "../scripts/forms.js";
import { table, tableRow } from "../scripts/html-table.js";
import { tr } from "../scripts/language.js";
import { withCommas } from "../scripts/lists.js";
import { showPage } from "./frame.js";
import { eveningStandings, eveningTitle, roundTitle } from "./parts.js";
import { askForResult, resultLine } from "./results.js";

/** @import { EveningJson, SeatingJson } from "../shapes.js" */

const PATH = `/page${location.pathname}`;

async function show() {
  /** @type {EveningJson | null} */
  const evening = await ask(PATH);
  if (!evening) return showPage(html`<p class="problem">${tr("There is no such evening.")}</p>`);
  const rounds = evening.rounds.map((seatings, n) => {
    const rows = seatings.map((each) => row(evening, each));
    return html`<section class="panel"><h2>${roundTitle(n + 1)}</h2>${table(null, rows, "round")}</section>`;
  });
  showPage(html`<header class="line">
      <h1>${eveningTitle(evening)}</h1>
      <button class="primary" @click=${() => print()}>${tr("Print")}</button>
      <a class="button" href="${PATH}.csv">${tr("Export CSV")}</a>
      <button class="danger" @click=${askToDelete}>${tr("Delete")}</button>
    </header>
    <div class="beside">
      <section class="panel"><h2>${tr("Standings")}</h2>${eveningStandings(evening)}</section>
      <div class="rounds">${rounds}</div>
    </div>`);
}

/**
 * @param {EveningJson} evening
 * @param {SeatingJson} seating
 */
function row(evening, seating) {
  const enter = async () => (await askForResult(evening, seating)) && show();
  const there = [...seating.players, ...seating.results.flatMap(({ placings }) => placings)];
  const names = new Set(there.map(({ name }) => name));
  return tableRow([
    html`<th scope="row">${tr("Table {number}", { number: seating.number })}</th>`,
    html`<td>
      <p>${withCommas([...names])}</p>
      ${seating.results.map((each) => resultLine(evening, each, show))}
    </td>`,
    html`<td><button aria-label=${tr("Enter a result")} title=${tr("Enter a result")} @click=${enter}>+</button></td>`,
  ]);
}

async function askToDelete() {
  const words = [
    tr("Its rounds and entered results go for good. Refereed games stay, under Games."),
  ];
  if (!(await confirm(tr("Delete this evening?"), words, tr("Delete it")))) return;
  if (await ask(PATH, {}, { method: "DELETE" })) location.assign("/club");
}

show();
