// What the referee can be told about a pile, a move, or who sits where.

import { withChips } from "../scripts/cards.js";
import { html, live } from "../scripts/dom.js";
import { nameInput, openForm } from "../scripts/forms.js";
import { tr } from "../scripts/language.js";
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
  const [seat, who] = [pile.seat, players()[pile.seat ?? 0]];
  const rename = async () => {
    const card = await pickCard(tr("Which card is on top?"), cards);
    if (card) act("fix-pile", { pile, card });
  };
  /** @type {Offer | false} */
  const missed = !by_taps && [tr("A card was played from here, and the referee missed it"), pickUp];
  if (pile.role === "centre") rename();
  else if (pile.role === "discard" && !has_hands) {
    offer(tr("{who}’s discard pile", { who }), [
      [tr("It shows another card"), rename],
      [tr("It is empty"), () => act("empty", { seat })],
      [tr("It was turned over"), () => act("turn-over", { seat })],
      [tr("It was shuffled and turned over"), () => act("turn-over", { seat, shuffled: true })],
      Boolean(pile.top) && missed,
    ]);
  } else if (pile.role === "draw") {
    offer(has_hands ? tr("{who}’s hand", { who }) : tr("{who}’s draw pile", { who }), [
      missed,
      [tr("It is empty"), () => act("recount", { seat, count: 0 })],
      [tr("We have counted it"), () => recount(seat ?? 0)],
      !has_hands && [
        tr("{who} touched it, and drew no card", { who }),
        () => act("touch", { seat }),
      ],
      !has_hands && [tr("A joker came off it, and was set aside"), () => act("joker", { seat })],
      [tr("{who} is away: skip this turn", { who }), () => act("skip", { seat })],
      [tr("{who} leaves the game", { who }), () => askToLeave(seat ?? 0)],
    ]);
  } else
    offer(
      tr("Fix that in the moves"),
      [],
      tr("Tap a move in the list to change it, or press Undo."),
    );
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
      other !== seat && [
        tr("It was {who}’s move", { who: name }),
        () => act("fix-move", { time, seat: other }),
      ],
  );
  /** @type {(Offer | false)[]} */
  const fixes = [
    [tr("It was another card"), rename("card", tr("Which card was played?"))],
    captures && [tr("It took another card"), rename("takes", tr("Which card was taken?"))],
    ...movers,
    time === state.game.moves.at(-1)?.time && [
      tr("It fell there by accident"),
      () => act("accident"),
    ],
    [tr("It did not happen"), () => act("strike", { time })],
  ];
  offer(tr("Fix this move"), fixes, "", html`<p>${withChips(words)}</p>`);
}

export function askWhoLeaves() {
  const seats = state.game.table?.seats ?? [];
  offer(
    tr("Who is leaving?"),
    seats.map(({ name, has_left }, seat) => !has_left && [name, () => askToLeave(seat)]),
  );
}

/** @param {number} seat */
function askToLeave(seat) {
  const who = players()[seat];
  offer(
    tr("Play on without {who}?", { who }),
    [[tr("{who} leaves the game", { who }), () => act("leave", { seat })]],
    tr("Their cards go out of the game: take them off the table."),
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
        label: tr("Seat {number}", { number: seat + 1 }),
        onInput: ({ target }) => (names[seat] = target.value),
      });
      const swaps = tr("Swap seats {one} and {other}", { one: seat + 1, other: next + 1 });
      return html`<div class="seat-row">
        ${typed} <span class="hint">${tr("now {who}", { who: seated[seat] })}</span>
        <button type="button" aria-label=${swaps} @click=${swap}>
          ⇅
        </button>
      </div>`;
    });
    return html`<p class="hint">
        ${tr("In order of play. Each seat is shown under the name that it has now.")}
      </p>
      ${rows}
      <button type="button" @click=${reseat((seat) => seat + 1)}>${tr("Move every name one seat")}</button>`;
  }

  openForm(tr("Who sits where"), fields, { label: tr("Save") }, (_, problem) =>
    act("name", { names }, { problem }),
  );
}

/** @param {number} seat */
function recount(seat) {
  const title = tr("How many cards has {who} there?", { who: players()[seat] });
  const fields = () =>
    html`<input type="number" name="cards" min="0" required aria-label=${tr("Cards")} />`;
  openForm(title, fields, { label: tr("Save") }, (form, problem) =>
    act("recount", { seat, count: Number(form.get("cards")) }, { problem }),
  );
}
