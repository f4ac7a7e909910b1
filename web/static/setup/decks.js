// Learning and forgetting a deck.

import { learnDeck } from "../decks/lesson.js";
import { offerToForget } from "../decks/decks.js";
import { ask, notify } from "../scripts/asking.js";
import { onClick } from "../scripts/dom.js";
import { tr } from "../scripts/language.js";

/**
 * @param {() => string | null} camera The id of the one that gives a picture now.
 * @param {() => string} deck The name of the one that is chosen.
 * @param {(decks: import("../decks/decks.js").Deck[], chosen?: string) => void} onDecks
 */
export function offerLessons(camera, deck, onDecks) {
  onClick("learn-deck", async () => {
    const id = camera();
    const ways = { picture: `/page/cameras/${id}/picture.jpg`, take: `/page/setup/lesson/${id}` };
    const name = await learnDeck({ camera: id ? ways : null });
    const listed = name && (await ask("/page/decks"));
    if (!name || !listed) return;
    onDecks(listed.decks, name);
    const news =
      deck() === name ? tr("Gather the cards, and deal.") : tr("It is for another game.");
    notify(`${tr("Juse has learned “{name}”.", { name })} ${news}`);
  });
  onClick("forget-deck", () => {
    const forget = async () => {
      const listed = await ask("/page/decks/forget", { name: deck() });
      if (listed) onDecks(listed.decks);
    };
    offerToForget(deck(), forget);
  });
}
