// The referee's open question. It waits beside the game, and takes neither the focus nor the floor.

import { cardFace, withChips } from "../scripts/cards.js";
import { button, byId } from "../scripts/dom.js";
import { closeUp } from "./evidence.js";
import { act, isReferee, state } from "./link.js";

// The picture is small here, so it closes in further than a call's.
const CLOSE_UP_CARD_LENGTHS = 4;

let shown = "";

export function showQuestion() {
  const question = isReferee ? state.game.question : null;
  // Drawing the same one again would lose the focus, or a tap that has begun.
  const latest = JSON.stringify([state.game.id, question]);
  if (latest === shown) return;
  shown = latest;
  byId("question").hidden = !question;
  if (!question) return byId("question-asks").replaceChildren();

  const { id, asks, options, picture } = question;
  const answer = (/** @type {number | null} */ option) => () =>
    act("answer", { question: id, option });
  byId("question-asks").replaceChildren(...withChips(asks));
  byId("question-picture").replaceChildren(
    picture ? closeUp(picture, null, CLOSE_UP_CARD_LENGTHS) : "",
  );
  byId("question-options").replaceChildren(
    ...options.map((words, n) =>
      button({ "aria-keyshortcuts": n + 1 }, answer(n), ...label(words)),
    ),
    button({}, answer(null), "Not sure"),
  );
}

/**
 * An option that is only a card is drawn as that card.
 * @param {import("./shapes.js").Phrase} words
 */
function label(words) {
  const [first] = words;
  const isCard = words.length === 1 && typeof first !== "string";
  return isCard ? [cardFace(first.card)] : withChips(words);
}
