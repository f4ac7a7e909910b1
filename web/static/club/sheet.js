// All of one evening, to print. Its results can still be put right here.

import { ask } from "../scripts/asking.js";
import { html } from "../scripts/dom.js";
import { confirm } from "../scripts/forms.js";
import { table, tableRow } from "../scripts/html-table.js";
import { showPage } from "./frame.js";
import { eveningStandings, eveningTitle } from "./parts.js";
import { askForResult, resultLine } from "./results.js";

/** @import { EveningJson, SeatingJson } from "../shapes.js" */

const PATH = `/page${location.pathname}`;

async function show() {
  /** @type {EveningJson | null} */
  const evening = await ask(PATH);
  if (!evening) return showPage(html`<p class="problem">There is no such evening.</p>`);
  const rounds = evening.rounds.map((seatings, n) => {
    const rows = seatings.map((each) => row(evening, each));
    return html`<section class="panel"><h2>Round ${n + 1}</h2>${table(null, rows, "round")}</section>`;
  });
  showPage(html`<header class="line">
      <h1>${eveningTitle(evening)}</h1>
      <button class="primary" @click=${() => print()}>Print</button>
      <a class="button" href="${PATH}.csv">Export CSV</a>
      <button class="danger" @click=${askToDelete}>Delete</button>
    </header>
    <div class="beside">
      <section class="panel"><h2>Standings</h2>${eveningStandings(evening)}</section>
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
    html`<th scope="row">Table ${seating.number}</th>`,
    html`<td>
      <p>${[...names].join(", ")}</p>
      ${seating.results.map((each) => resultLine(evening, each, show))}
    </td>`,
    html`<td><button aria-label="Enter a result" title="Enter a result" @click=${enter}>+</button></td>`,
  ]);
}

async function askToDelete() {
  const words = ["Its rounds and entered results go for good. Refereed games stay, under Games."];
  if (!(await confirm("Delete this evening?", words, "Delete it"))) return;
  if (await ask(PATH, {}, { method: "DELETE" })) location.assign("/club");
}

show();
