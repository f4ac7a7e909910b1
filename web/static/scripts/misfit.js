// The notice that the table does not fit the game that was named, with its answers.

import { byId, html, keyed, nothing, render } from "./dom.js";
import { tr } from "./language.js";

/** @typedef {import("../shapes.js").MisfitJson} Misfit */
/** @typedef {{switch: () => Promise<unknown>, keep: () => Promise<unknown>}} Answers */

let isAnswering = false;
let drawLatest = () => {};

/**
 * @param {Misfit | null} misfit
 * @param {Answers | null} answers Null for someone who may not answer.
 */
export function drawMisfit(misfit, answers) {
  drawLatest = () => drawMisfit(misfit, answers);
  byId("misfit").hidden = !misfit;
  if (!misfit) return render(nothing, byId("misfit"));
  const words = html`<div>
    <h2>${misfit.words}</h2>
    <p class="hint">${isAnswering ? tr("One moment…") : tr("No foul is called until this is settled.")}</p>
    ${answers ? html`<p class="hint">${tr("Switching drops the corrections made so far.")}</p>` : nothing}
  </div>`;
  render([words, answers && keyed(misfit.switch, choices(misfit, answers))], byId("misfit"));
}

/**
 * @param {Misfit} misfit
 * @param {Answers} answers
 */
function choices(misfit, answers) {
  return html`<fieldset class="choices" ?disabled=${isAnswering}>
    <button class="primary" ?hidden=${!misfit.switch} @click=${() => give(answers.switch)}>
      ${misfit.switch}
    </button>
    <button @click=${() => give(answers.keep)}>${misfit.keep}</button>
  </fieldset>`;
}

/** @param {() => Promise<unknown>} answer */
async function give(answer) {
  isAnswering = true;
  drawLatest();
  await answer();
  isAnswering = false;
  drawLatest();
}
