// A learner's hand, in a game that has hands. It is kept on their own phone, and nowhere else.

import { ask } from "../scripts/asking.js";
import { cardFace, cardName } from "../scripts/cards.js";
import { html, keysFrom, nothing, repeat } from "../scripts/dom.js";
import { tr } from "../scripts/language.js";
import { pickCard } from "../scripts/picker.js";
import { query } from "./choice.js";

/** @typedef {import("../shapes.js").CoachingJson} Coaching */

export class Hand {
  /** @type {import("../shapes.js").AdviceJson | null} */
  advice = null;
  #tableId;
  #onChange;
  /** @type {{coach: Coaching, name: string} | null} */
  #seat = null;
  /** @type {string[]} */
  #cards = [];
  #played = 0;
  #isKnown = false;
  #followed = "";
  #asked = 0;

  /**
   * @param {number} tableId
   * @param {() => void} onChange
   */
  constructor(tableId, onChange) {
    this.#tableId = tableId;
    this.#onChange = onChange;
  }

  get isEntered() {
    return this.#seat !== null && this.#cards.length > 0;
  }

  /**
   * @param {Coaching} coach
   * @param {import("../shapes.js").CoachedSeatJson | undefined} seat The visitor's, if they learn.
   * @param {unknown} table What lies on it. The advice is asked for again when that changes.
   */
  follow(coach, seat, table) {
    const isWanted = coach.hand_size && seat && seat.level !== "mistakes";
    this.#seat = isWanted ? { coach, name: seat.name } : null;
    const key = JSON.stringify([coach.game_id, this.#seat?.name, table, seat?.advice?.says]);
    if (key !== this.#followed) this.#consult();
    this.#followed = key;
  }

  /** @param {string | null | undefined} lit The card that the coach advises. */
  draw(lit) {
    if (!this.#seat || !this.#isKnown) return nothing;
    const [cards, isShort] = [this.#cards, this.#missing > 0];
    const buttons = repeat(cards, keysFrom(cards), (card, n) => {
      const remove = () => this.#consult(cards.filter((_, other) => other !== n));
      const kind = card === lit ? "hand-card lit" : "hand-card";
      const label = tr("Remove {card}", {card: cardName(card)});
      return html`<button class=${kind} data-card=${card} aria-label=${label} @click=${remove}>
        ${cardFace(card)}
      </button>`;
    });
    const words = cards.length
      ? tr("Only you see these. Tap a card that is wrong, to remove it.")
      : tr("Enter your hand, and the coach will say what to play. Nobody else sees it.");
    return html`<div class="own-hand">
      <div class="hand-cards">${buttons}</div>
      <small class="hint" ?hidden=${!(cards.length || isShort)}>${words}</small>
      <button class="primary" ?hidden=${!isShort} @click=${() => this.#enter()}>
        ${cards.length ? tr("Add a card") : tr("Enter my hand")}
      </button>
    </div>`;
  }

  get #place() {
    return `hand at table ${this.#tableId}`;
  }

  get #missing() {
    return (this.#seat?.coach.hand_size ?? 0) - this.#played - this.#cards.length;
  }

  /**
   * @param {string[]} [cards] The hand as it is now, if the learner has just changed it.
   * @returns {Promise<boolean>} Whether the service accepted it.
   */
  async #consult(cards) {
    if (!this.#seat) return false;
    const [{ coach, name }, asked] = [this.#seat, ++this.#asked];
    const stored = JSON.parse(localStorage.getItem(this.#place) ?? "null");
    const kept = stored?.game === coach.game_id ? stored : { cards: [], since: 0 };
    const hand = cards ? { cards, since: this.#played } : kept;
    const answer = await ask(`/page/tables/${this.#tableId}/coach/hand`, { ...hand, name });
    if (!answer) return false;
    if (cards) localStorage.setItem(this.#place, JSON.stringify({ ...hand, game: coach.game_id }));
    if (asked !== this.#asked) return cards ? this.#consult() : true; // The table has moved on.
    [this.#cards, this.#played, this.advice] = [answer.hand, answer.played, answer.advice];
    this.#isKnown = true;
    this.#onChange();
    return true;
  }

  async #enter() {
    const coach = this.#seat?.coach;
    const book = coach && (await ask(`/page/rules/${coach.game}${query(coach)}`));
    while (book && this.#missing > 0) {
      const [done, all] = [this.#cards.length, this.#cards.length + this.#missing];
      const card = await pickCard(tr("Your hand: card {number} of {all}", {number: done + 1, all}), book.kept);
      if (!card) break;
      await this.#consult([...this.#cards, card]);
    }
  }
}
