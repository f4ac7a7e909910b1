// The evening on the overview, for a television: who sits where, and the standings.

import { peek, sleep } from "../scripts/asking.js";
import { byId, html, render } from "../scripts/dom.js";
import { tr } from "../scripts/language.js";
import { eveningStandings, resultWords, roundTitle, sittingOutLine } from "./parts.js";

/** @import { EveningJson, SeatingJson } from "../shapes.js" */

const POLL_MS = 2000;

/** @param {(round: SeatingJson[] | undefined) => void} onChange */
export async function followEvening(onChange) {
  while (true) {
    /** @type {{evening: EveningJson | null} | null} */
    const answer = await peek("/page/club/evening");
    if (answer?.evening?.rounds.length) draw(answer.evening);
    if (answer) onChange(answer.evening?.rounds.at(-1));
    await sleep(POLL_MS);
  }
}

/** @param {EveningJson} evening */
function draw(evening) {
  const tables = evening.rounds.at(-1)?.map(({ number, players, results }) => {
    const seats = players.map(({ name }) => html`<li><bdi>${name}</bdi></li>`);
    const last = results.slice(-1).map((each) => resultWords(each, evening.game));
    return html`<li class="panel"><h3>${tr("Table {number}", { number })}</h3><ol>${seats}</ol><p class="result">${last}</p></li>`;
  });
  const round = html`<h1>${roundTitle(evening.rounds.length)}</h1>
    <ul class="seatings">${tables}</ul>
    ${sittingOutLine(evening)}`;
  render(round, byId("round"));
  render([html`<h2>${tr("Standings")}</h2>`, eveningStandings(evening)], byId("evening-standings"));
}
