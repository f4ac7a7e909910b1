// The cards of a practice game, and what a tap on them means.

import { notify } from "../scripts/asking.js";
import { cardFace, cardName } from "../scripts/cards.js";
import { byId, html, keysFrom, render, repeat, setText } from "../scripts/dom.js";
import { drawPosition } from "../scripts/position.js";

/** @typedef {import("../scripts/position.js").Pile} Pile */
/** @typedef {import("./practice.js").State} State */
/** @typedef {import("../shapes.js").AdviceJson} Advice */

const YOU = 0;

export class PracticeTable {
  #act;
  #number = -1;
  /** The card that has been tapped, or that the coach has picked out. @type {string | null} */
  #picked = null;
  #isOwnPick = false;

  /** @param {(name: string, details?: object) => void} act */
  constructor(act) {
    this.#act = act;
  }

  /**
   * @param {State} state
   * @param {Advice | null} advice What is on show.
   * @returns {string} How to make a move from here.
   */
  draw(state, advice) {
    if (state.number !== this.#number) [this.#number, this.#isOwnPick] = [state.number, false];
    const held = state.table.seats[YOU].held?.at(-1);
    if (held || !this.#isOwnPick) this.#picked = held ?? advice?.card ?? null;
    const pick = (/** @type {string | null} */ card) => {
      [this.#picked, this.#isOwnPick] = [card, true];
      setText("how", this.draw(state, advice));
    };
    const isAdvised = advice && (!advice.card || advice.card === this.#picked);
    drawPosition(byId("table"), state.table, {
      you: YOU,
      lit: isAdvised ? advice.lit : [],
      picked: this.#picked && !held && !state.hand ? { role: "discard", seat: YOU } : null,
      onTap: state.ending ? undefined : (pile) => this.#tap(state, pile, pick),
    });
    byId("table").dataset.number = `${state.number}`;
    const hand = state.hand ?? [];
    const cards = repeat(hand, keysFrom(hand), (card, n) => {
      const isPicked = card === this.#picked && hand.indexOf(card) === n;
      const [name, tap] = [cardName(card), () => pick(card)];
      return html`<button
        class="hand-card"
        aria-label=${name}
        aria-pressed=${isPicked}
        @click=${tap}
      >
        ${cardFace(card)}
      </button>`;
    });
    render(cards, byId("hand"));
    return this.#how(state);
  }

  /**
   * @param {State} state
   * @param {Pile} pile
   * @param {(card: string | null) => void} pick
   */
  #tap(state, pile, pick) {
    const { held = [], discard_top } = state.table.seats[YOU];
    const isOwn = pile.seat === YOU;
    const isPlace = state.hand
      ? (pile.seat ?? null) === null
      : !["draw", "held"].includes(pile.role);
    if (!state.hand && !held.length && isOwn) {
      if (pile.role === "draw") return this.#act("draw");
      if (discard_top) return pick(this.#picked && this.#isOwnPick ? null : discard_top);
    }
    if (this.#picked && isPlace) return this.#act("play", { card: this.#picked, to: pile });
    notify(this.#how(state));
  }

  /** @param {State} state */
  #how({ table, hand, ending, call }) {
    if (ending) return "";
    if (table.to_move !== YOU) return `If a bot breaks a rule, tap “${call}”`;
    if (hand && this.#picked)
      return "Tap a centre card to take it, or the empty place to lay yours.";
    if (hand) return "Tap a card in your hand.";
    if (this.#picked) return "Tap the pile where it goes. The empty place starts a centre pile.";
    return "Tap your face-down pile to draw, or your top discard to pick it up.";
  }
}
