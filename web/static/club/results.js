// Entering how a game ended, and striking that out again.

import { ask } from "../scripts/asking.js";
import { html } from "../scripts/dom.js";
import { confirm, field, openForm } from "../scripts/forms.js";
import { tr } from "../scripts/language.js";
import { resultWords } from "./parts.js";

/** @import { EveningJson, MemberJson, ResultJson, SeatingJson } from "../shapes.js" */

const QUESTIONS = {
  winners: tr("Who won?"),
  losers: tr("Who lost?"),
  scores: tr("What were the scores?"),
};

/**
 * @param {EveningJson} evening
 * @param {SeatingJson} seating
 * @returns {Promise<boolean>} Whether one was entered.
 */
export function askForResult({ game }, { id, players }) {
  const score = (/** @type {MemberJson} */ { id, name }) =>
    field(name, html`<input name=${id} type="number" min="0" max="9999" required />`);
  const tick = (/** @type {MemberJson} */ { id, name }) =>
    html`<label class="option"><input name=${id} type="checkbox" value="1" /><bdi>${name}</bdi></label>`;
  const hint = html`<p class="hint">${tr("For a drawn game, tick nobody.")}</p>`;
  const fields = () =>
    game.ranks_by === "scores" ? players.map(score) : [players.map(tick), hint];
  return openForm(QUESTIONS[game.ranks_by], fields, { label: tr("Save") }, (form, problem) => {
    const figures = players.map((player) => [player.id, Number(form.get(`${player.id}`))]);
    return ask(`/page/club/seatings/${id}/results`, { figures }, { problem });
  });
}

/**
 * A refereed game leads to its review, where it is corrected.
 * @param {EveningJson} evening
 * @param {ResultJson} result
 * @param {() => void} onChange
 */
export function resultLine({ game }, result, onChange) {
  const words = resultWords(result, game);
  if (result.game) return html`<p class="result"><a href="/games/${result.game}">${words}</a></p>`;
  const strike = async () => {
    if (!(await confirm(tr("Strike this result out?"), [words], tr("Strike it out")))) return;
    if (await ask(`/page/club/results/${result.result}`, {}, { method: "DELETE" })) onChange();
  };
  return html`<p class="result">
    ${words}<button aria-label=${tr("Strike out: {result}", { result: words })} @click=${strike}>✕</button>
  </p>`;
}
