// The referee's open question. It waits beside the game, and takes neither the focus nor the floor.

import { cardFace, withChips } from "../scripts/cards.js";
import { byId, html, keyed, render } from "../scripts/dom.js";
import { tr } from "../scripts/language.js";
import { closeUp } from "./evidence.js";
import { act, isReferee, state } from "./link.js";

// The picture is small here, so it closes in further than a call's.
const CLOSE_UP_CARD_LENGTHS = 4;

export function showQuestion() {
  const question = isReferee ? state.game.question : null;
  byId("question").hidden = !question;
  render(question && withChips(question.asks), byId("question-asks"));
  if (!question) return;

  const { id, options, picture } = question;
  const answer = (/** @type {number | null} */ option) => () =>
    act("answer", { question: id, option });
  const buttons = options.map(
    (words, n) =>
      html`<button aria-keyshortcuts=${n + 1} @click=${answer(n)}>${label(words)}</button>`,
  );
  const answers = html`${buttons}<button @click=${answer(null)}>${tr("Not sure")}</button>`;
  render(picture && closeUp(picture, null, CLOSE_UP_CARD_LENGTHS), byId("question-picture"));
  render(keyed(`${state.game.id} ${id}`, answers), byId("question-options"));
}

/**
 * An option that is only a card is drawn as that card.
 * @param {import("../shapes.js").MoveJson["words"]} words
 */
function label(words) {
  const [first] = words;
  const isCard = words.length === 1 && typeof first !== "string";
  return isCard ? cardFace(first.card) : withChips(words);
}
