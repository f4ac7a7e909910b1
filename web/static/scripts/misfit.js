// The notice that the table does not fit the game that was named, with its answers.

import { button, byId, html, redraw } from "./dom.js";

/** @typedef {{words: string, switch: string | null, keep: string}} Misfit */
/** @typedef {{switch: () => Promise<unknown>, keep: () => Promise<unknown>}} Answers */

/**
 * @param {Misfit | null} misfit
 * @param {Answers | null} answers Null for someone who may not answer.
 */
export function drawMisfit(misfit, answers) {
  const notice = byId("misfit");
  notice.hidden = !misfit;
  if (!misfit) return redraw(notice);
  const hint = html("p", { class: "hint" }, "No foul is called until this is settled.");
  const choices = html("fieldset", { class: "choices" });
  const answer = (/** @type {keyof Answers} */ name) => async () => {
    choices.toggleAttribute("disabled", true);
    hint.textContent = "One moment…";
    await answers?.[name]();
    if (choices.isConnected) drawMisfit(misfit, answers);
  };
  redraw(
    choices,
    misfit.switch && button({ class: "primary" }, answer("switch"), misfit.switch),
    button({}, answer("keep"), misfit.keep),
  );
  redraw(notice, html("div", {}, html("h2", {}, misfit.words), hint), answers && choices);
}
