// What the referee can be told about a pile, a move, or who sits where.

import { withChips } from "../scripts/cards.js";
import { html, live } from "../scripts/dom.js";
import { nameInput, openForm } from "../scripts/forms.js";
import { pickCard } from "../scripts/picker.js";
import { offer } from "../scripts/sheets.js";
import { act, players, state } from "./link.js";

/** @typedef {import("../scripts/sheets.js").Offer} Offer */

/**
 * @param {import("../scripts/position.js").Pile} pile
 * @param {() => void} pickUp Begins a move from it.
 */
export function fixPile(pile, pickUp) {
  const { by_taps, has_hands, cards } = state.terms;
  const [seat, name] = [pile.seat, players()[pile.seat ?? 0]];
  const rename = async () => {
    const card = await pickCard("Which card is on top?", cards);
    if (card) act("fix-pile", { pile, card });
  };
  /** @type {Offer | false} */
  const missed = !by_taps && ["A card was played from here, and the referee missed it", pickUp];
  if (pile.role === "centre") rename();
  else if (pile.role === "discard" && !has_hands) {
    offer(`${name}’s discard pile`, [
      ["It shows another card", rename],
      ["It is empty", () => act("empty", { seat })],
      ["It was turned over", () => act("turn-over", { seat })],
      ["It was shuffled and turned over", () => act("turn-over", { seat, shuffled: true })],
      Boolean(pile.top) && missed,
    ]);
  } else if (pile.role === "draw") {
    offer(`${name}’s ${has_hands ? "hand" : "draw pile"}`, [
      missed,
      ["It is empty", () => act("recount", { seat, count: 0 })],
      ["We have counted it", () => recount(seat ?? 0)],
      !has_hands && [`${name} touched it, and drew no card`, () => act("touch", { seat })],
      !has_hands && ["A joker came off it, and was set aside", () => act("joker", { seat })],
      [`${name} is away: skip this turn`, () => act("skip", { seat })],
      [`${name} leaves the game`, () => askToLeave(seat ?? 0)],
    ]);
  } else offer("Fix that in the moves", [], "Tap a move in the list to change it, or press Undo.");
}

/** @param {import("../shapes.js").MoveJson} move */
export function fixMove({ time, seat, captures, words }) {
  const rename = (/** @type {string} */ field, /** @type {string} */ title) => async () => {
    const card = await pickCard(title, state.terms.cards);
    if (card) act("fix-move", { time, [field]: card });
  };
  /** @type {(Offer | false)[]} */
  const movers = players().map(
    (name, other) =>
      other !== seat && [`It was ${name}’s move`, () => act("fix-move", { time, seat: other })],
  );
  /** @type {(Offer | false)[]} */
  const fixes = [
    ["It was another card", rename("card", "Which card was played?")],
    captures && ["It took another card", rename("takes", "Which card was taken?")],
    ...movers,
    time === state.game.moves.at(-1)?.time && ["It fell there by accident", () => act("accident")],
    ["It did not happen", () => act("strike", { time })],
  ];
  offer("Fix this move", fixes, "", html`<p>${withChips(words)}</p>`);
}

export function askWhoLeaves() {
  const seats = state.game.table?.seats ?? [];
  offer(
    "Who is leaving?",
    seats.map(({ name, has_left }, seat) => !has_left && [name, () => askToLeave(seat)]),
  );
}

/** @param {number} seat */
function askToLeave(seat) {
  const name = players()[seat];
  offer(
    `Play on without ${name}?`,
    [[`${name} leaves the game`, () => act("leave", { seat })]],
    "Their cards go out of the game: take them off the table.",
  );
}

export function nameSeats() {
  const seated = players();
  let names = [...seated];

  /** @param {() => void} draw */
  function fields(draw) {
    /** Gives each seat the name that was at `source(seat)`. */
    const reseat = (/** @type {(seat: number) => number} */ source) => () => {
      names = names.map((_, seat) => names[source(seat) % names.length]);
      draw();
    };
    const rows = names.map((name, seat) => {
      const next = (seat + 1) % names.length;
      const swap = reseat((each) => (each === seat ? next : each === next ? seat : each));
      const typed = nameInput(live(name), {
        label: `Seat ${seat + 1}`,
        onInput: ({ target }) => (names[seat] = target.value),
      });
      return html`<div class="seat-row">
        ${typed} <bdi class="hint">now ${seated[seat]}</bdi>
        <button type="button" aria-label="Swap seats ${seat + 1} and ${next + 1}" @click=${swap}>
          ⇅
        </button>
      </div>`;
    });
    return html`<p class="hint">
        In order of play. Each seat is shown under the name that it has now.
      </p>
      ${rows}
      <button type="button" @click=${reseat((seat) => seat + 1)}>Move every name one seat</button>`;
  }

  openForm("Who sits where", fields, { label: "Save" }, (_, problem) =>
    act("name", { names }, { problem }),
  );
}

/** @param {number} seat */
function recount(seat) {
  const title = `How many cards has ${players()[seat]} there?`;
  const fields = () =>
    html`<input type="number" name="cards" min="0" required aria-label="Cards" />`;
  openForm(title, fields, { label: "Save" }, (form, problem) =>
    act("recount", { seat, count: Number(form.get("cards")) }, { problem }),
  );
}
