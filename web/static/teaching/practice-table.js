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
      bare: !state.taps.has_empty_place,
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
      if (discard_top && state.taps.lifts_discard)
        return pick(this.#picked && this.#isOwnPick ? null : discard_top);
    }
    if (this.#picked && isPlace) return this.#act("play", { card: this.#picked, to: pile });
    notify(this.#how(state));
  }

  /** @param {State} state */
  #how({ taps }) {
    return this.#picked ? taps.to_put_down : taps.to_pick_up;
  }
}
