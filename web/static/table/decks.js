// The list of decks: choosing one, forgetting one, and undoing a correction.

import { learnDeck } from "../decks/lesson.js";
import { deckTitle, offerToForget } from "../decks/decks.js";
import { ask } from "../scripts/asking.js";
import { find, html, live, repeat } from "../scripts/dom.js";
import { tr, trn, trp } from "../scripts/language.js";
import { closeButton, drawSheet, openSheet } from "../scripts/sheets.js";
import { sideName } from "./correction.js";
import { routes, state } from "./link.js";

/** @typedef {import("../decks/decks.js").DeckList} DeckList */

const TITLE = tr("Your deck");

/** @param {string} [news] What has just happened. */
export async function openDecks(news = "") {
  /** @type {DeckList | null} */
  const first = await ask("/page/decks");
  if (!first) return;
  let [listed, inUse] = [first, state.terms.deck];
  const dialog = openSheet(TITLE, sheet());
  find(dialog, "input").focus();

  /**
   * @param {string} path
   * @param {object} body
   * @param {(answer: any) => string} outcome Takes note of it, and gives the news.
   */
  async function change(path, body, outcome) {
    const answer = await ask(path, body, { problem: find(dialog, ".problem") });
    listed = answer ?? listed;
    news = answer ? outcome(answer) : "";
    drawSheet(dialog, TITLE, sheet());
  }

  /** @param {import("../decks/decks.js").Deck} deck */
  function row({ name, layout, built_in, corrections }) {
    const isPlayable = state.terms.layouts.includes(layout);
    const facts = [
      trn("{count} card", "{count} cards", listed.layouts[layout].flat().length),
      !built_in && tr("learned"),
      corrections && trn("{count} correction", "{count} corrections", corrections),
      !isPlayable && tr("too few for this game"),
    ];
    const chosen = () => ((inUse = name), "");
    const choose = () => change(`${routes}/deck/choose`, { name }, chosen);
    const forgotten = () => (
      (inUse = inUse === name ? "french" : inUse),
      tr("Forgot “{name}”.", { name })
    );
    const forget = () =>
      offerToForget(name, () => change("/page/decks/forget", { name }, forgotten));
    return html`<li>
      <label class="option">
        <input
          type="radio"
          name="deck"
          .checked=${live(name === inUse)}
          ?disabled=${!isPlayable}
          @change=${choose}
        />
        <bdi>${deckTitle({ name, built_in })}</bdi>
        <span class="hint">${facts.filter(Boolean).join(trp("between the items of a list", ", "))}</span>
      </label>
      <button aria-label=${tr("Forget {name}", { name })} ?hidden=${built_in} @click=${forget}>${tr("Forget")}</button>
    </li>`;
  }

  function sheet() {
    const undone = (/** @type {{card: string}} */ { card }) =>
      tr("The correction to {card} is undone.", { card: sideName(card) });
    const undo = () => change(`${routes}/deck/undo`, {}, undone);
    const isCorrected = listed.decks.some(({ name, corrections }) => name === inUse && corrections);
    return html`<p role="status">${news}</p>
      <ul class="decks">
        ${repeat(listed.decks, ({ name }) => name, row)}
      </ul>
      <p class="hint">${tr("If Juse misreads your cards, show it the whole deck once.")}</p>
      <p class="problem" role="alert"></p>
      <div class="choices">
        <button ?hidden=${!isCorrected} @click=${undo}>${tr("Undo last correction")}</button>
        ${closeButton(tr("Close"))}
        <button class="primary" @click=${() => (dialog.close(), learn())}>${tr("Learn my deck")}</button>
      </div>`;
  }
}

async function learn() {
  const camera = { picture: `${routes}/picture.jpg`, take: `${routes}/deck/lesson` };
  const name = await learnDeck({ camera });
  if (name && (await ask(`${routes}/deck/choose`, { name }))) {
    openDecks(tr("Learned “{name}”. Gather the cards, and then choose “Deal again”.", { name }));
  }
}
