// The referee's open question. It waits beside the game, and takes neither the focus nor the floor.

import { post } from "./asking.js";
import { cardFace, withChips } from "./cards.js";
import { closeUp } from "./closeup.js";
import { byId, html, setText } from "./dom.js";

// The picture is small here, so it closes in further than a call's.
const CLOSE_UP_CARD_LENGTHS = 4;
// Long enough to read why an answer was not taken, since the question itself may have gone.
const PROBLEM_MS = 6000;

let shown = "";
let problemTimer = 0;

/** @param {import("./shapes.js").State} state */
export function showQuestion({ game, status }) {
  const question = status.phase === "failed" ? null : game.question;
  // Drawing the same one again would lose the focus, or a tap that has begun.
  const latest = JSON.stringify([game.id, question]);
  if (latest === shown) return;
  shown = latest;
  byId("question").hidden = !question;
  if (!question) return byId("question-asks").replaceChildren();

  const { id, asks, options, picture } = question;
  const buttons = options.map((words, option) => {
    const button = html("button", { type: "button" }, ...optionLabel(words));
    button.addEventListener("click", () => answer(game.id, id, option));
    return button;
  });
  byId("question-asks").replaceChildren(...withChips(asks));
  byId("question-picture").replaceChildren(
    picture ? closeUp(game.id, id, picture, CLOSE_UP_CARD_LENGTHS) : "",
  );
  byId("question-options").replaceChildren(...buttons);
  byId("question-pass").onclick = () => answer(game.id, id, null);
}

/**
 * An option that is only a card is drawn as that card.
 * @param {import("./shapes.js").Phrase} words
 */
function optionLabel(words) {
  const [first] = words;
  return words.length === 1 && typeof first !== "string"
    ? [cardFace(first.card)]
    : withChips(words);
}

/**
 * @param {number} game
 * @param {number} question
 * @param {number | null} option
 */
async function answer(game, question, option) {
  const panel = byId("question");
  if (panel.ariaBusy === "true") return;
  panel.ariaBusy = "true";
  const problem = await post(`/page/games/${game}/questions/${question}`, { option });
  panel.ariaBusy = "false";
  setText("question-problem", problem ? `Your answer was not taken: ${problem}.` : "");
  clearTimeout(problemTimer);
  problemTimer = setTimeout(() => setText("question-problem", ""), PROBLEM_MS);
}
