// The list of decks: choosing one, forgetting one, and undoing a correction.

import { learnDeck } from "../decks/lesson.js";
import { deckTitle, offerToForget } from "../decks/shelf.js";
import { ask } from "../scripts/asking.js";
import { button, html, redraw } from "../scripts/dom.js";
import { input } from "../scripts/forms.js";
import { openSheet } from "../scripts/sheets.js";
import { count } from "../scripts/words.js";
import { sideName } from "./correction.js";
import { routes, state } from "./link.js";

/** @typedef {import("../decks/shelf.js").Shelf} Shelf */

/** @param {string} [told] What has just happened. */
export async function openDecks(told = "") {
  /** @type {Shelf | null} */
  const first = await ask("/page/decks");
  if (!first) return;
  let [shelf, inUse] = [first, state.terms.deck];
  const news = html("p", { role: "status" }, told);
  const problem = html("p", { class: "problem", role: "alert" });
  const [list, choices] = [html("ul", { class: "decks" }), html("div", { class: "choices" })];
  const hint = html(
    "p",
    { class: "hint" },
    "If Juse misreads your cards, show it the whole deck once.",
  );
  const dialog = openSheet("Your deck", news, list, hint, problem, choices);

  /**
   * @param {string} path
   * @param {object} body
   * @param {(answer: any) => string} outcome Takes note of it, and gives the news.
   */
  async function change(path, body, outcome) {
    const answer = await ask(path, body, { problem });
    shelf = answer ?? shelf;
    news.textContent = answer ? outcome(answer) : "";
    draw();
  }

  /** @param {import("../decks/shelf.js").Deck} deck */
  function row({ name, layout, built_in, games, corrections }) {
    const isPlayable = games.includes(state.terms.game);
    const facts = [
      `${shelf.layouts[layout].flat().length} cards`,
      !built_in && "learned",
      corrections && count(corrections, "correction"),
      !isPlayable && "too few for this game",
    ];
    const radio = input({ type: "radio", name: "deck", "data-key": name }, name === inUse);
    radio.disabled = !isPlayable;
    const chosen = () => ((inUse = name), "");
    radio.addEventListener("change", () => change(`${routes}/deck/choose`, { name }, chosen));
    const forgotten = () => ((inUse = inUse === name ? "french" : inUse), `Forgot “${name}”.`);
    const forget = () =>
      offerToForget(name, () => change("/page/decks/forget", { name }, forgotten));
    const title = html("bdi", {}, deckTitle({ name, built_in }));
    const about = html("span", { class: "hint" }, facts.filter(Boolean).join(", "));
    return html(
      "li",
      {},
      html("label", { class: "option" }, radio, title, about),
      !built_in && button({ "aria-label": `Forget ${name}` }, forget, "Forget"),
    );
  }

  function draw() {
    const undone = (/** @type {{card: string}} */ { card }) =>
      `The correction to ${sideName(card)} is undone.`;
    const undo = () => change(`${routes}/deck/undo`, {}, undone);
    const isCorrected = shelf.decks.some(({ name, corrections }) => name === inUse && corrections);
    redraw(list, ...shelf.decks.map(row));
    redraw(
      choices,
      isCorrected && button({ "data-key": "undo" }, undo, "Undo last correction"),
      button({ "data-key": "close" }, () => dialog.close(), "Close"),
      button({ class: "primary" }, () => (dialog.close(), learn()), "Learn my deck"),
    );
  }

  draw();
  list.querySelector("input")?.focus();
}

async function learn() {
  const camera = { picture: `${routes}/picture.jpg`, take: `${routes}/deck/lesson` };
  const name = await learnDeck({ camera });
  if (name && (await ask(`${routes}/deck/choose`, { name }))) {
    openDecks(`Learned “${name}”. Gather the cards, and then choose “Deal again”.`);
  }
}
