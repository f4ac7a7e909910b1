// Asks which card: every card of the deck, a row to a suit.

import { cardChip } from "./cards.js";
import { html } from "./dom.js";
import { tr } from "./language.js";
import { openSheet, outcomeOf } from "./sheets.js";

/** @import { Content } from "./dom.js" */

/**
 * One tap chooses, and so does typing a card's code, as in "7h" or "10s".
 * @param {string} title
 * @param {string[]} cards The codes on offer, in the order of the deck.
 * @param {Record<string, string>} [others] More answers, each with its button's words.
 * @param {Content} [exhibit] Something to look at while choosing.
 * @returns {Promise<string | null>} A code, a key of `others`, or null if it was cancelled.
 */
export function pickCard(title, cards, others = {}, exhibit) {
  /** @type {(value: string, label: Content) => Content} */
  const choice = (value, label) =>
    html`<button data-choice=${value} @click=${() => dialog.close(value)}>${label}</button>`;
  const rows = [..."SHDC"].map((suit) =>
    cards.filter((code) => code.endsWith(suit)).map((code) => choice(code, cardChip(code))),
  );
  const more = Object.entries({ ...others, "": tr("Cancel") }).map((other) => choice(...other));
  const body = html`${exhibit} ${rows.map((row) => html`<div class="suit-row">${row}</div>`)}
    <p class="hint keys">${tr("Or type it: {examples}.", { examples: "7h, 10s, qd" })}</p>
    <div class="choices">${more}</div>`;
  const dialog = openSheet(title, body, "picker");
  let typed = "";
  dialog.addEventListener("keydown", (event) => {
    event.stopPropagation(); // The letters of a card are not the page's shortcuts.
    typed = event.key.length === 1 ? (typed + event.key.toUpperCase()).slice(-3) : typed;
    const code = cards.find((each) => typed.endsWith(each));
    if (code) dialog.close(code);
  });
  return outcomeOf(dialog);
}
