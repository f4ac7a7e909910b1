// The decks that Juse has, as `/page/decks` lists them.

import { tr } from "../scripts/language.js";
import { offer } from "../scripts/sheets.js";

/**
 * @typedef {object} Deck
 * @property {string} name
 * @property {string} layout
 * @property {boolean} built_in
 * @property {number} corrections
 */

/**
 * @typedef {object} DeckList
 * @property {Deck[]} decks
 * @property {Record<string, string[][]>} layouts The rows of cards in each kind of deck.
 * @property {{name: string, layout: string, rows_left: number} | null} lesson
 */

/** @type {Record<string, string>} */
const BUILT_IN_TITLES = { french: tr("Ordinary deck"), italian: tr("Italian deck") };

/** @param {{name: string, built_in: boolean}} deck */
export function deckTitle({ name, built_in }) {
  return built_in ? BUILT_IN_TITLES[name] : name;
}

/**
 * @param {string} name
 * @param {() => unknown} forget
 */
export function offerToForget(name, forget) {
  offer(tr("Forget “{name}”?", { name }), [[tr("Forget it"), forget]]);
}
