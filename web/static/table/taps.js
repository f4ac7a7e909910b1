// The drawn table, and what a tap on a pile does: it moves a card, or asks what to fix.

import { cardChip } from "../scripts/cards.js";
import { byId, html, nothing, onClick, render } from "../scripts/dom.js";
import { tr, trDrawn, trn } from "../scripts/language.js";
import { pickCard } from "../scripts/picker.js";
import { drawPosition } from "../scripts/position.js";
import { fixPile } from "./fixes.js";
import { act, isReferee, ownSeat, players, state } from "./link.js";

/** @typedef {import("../scripts/position.js").Pile} Pile */

/** The card that is on its way, and its pile. @type {{from: Pile, card: string | null} | null} */
let picked = null;
/** A drawn card is picked up unasked, unless it has been put aside to wait. */
let isDrawnWaiting = false;
let isFixing = false;
let afterRedraw = () => {};

export function showTable() {
  const { game, terms, status } = state;
  const { table } = game;
  byId("no-table").hidden = table !== null;
  byId("position").hidden = table === null;
  byId("fix").hidden = !(isReferee && terms.by_taps);
  byId("fix").ariaPressed = `${isFixing}`;
  const takesTaps = isReferee && table !== null && !["over", "closed"].includes(status.phase);
  byId("prompt").hidden = !takesTaps || (game.result !== null && !isFixing);
  if (!table) return;
  const seat = table.seats.findIndex(({ held }) => held?.length);
  isDrawnWaiting &&= seat >= 0;
  if (picked?.from.role === "held") picked = null;
  if (seat >= 0 && terms.by_taps && !picked && !isDrawnWaiting) {
    const [card] = table.seats[seat].held;
    picked = { from: { role: "held", seat, top: card }, card };
  }
  const isMoving = picked !== null || (terms.by_taps && !isFixing);
  const tapping = takesTaps && { onTap, picked: picked?.from, bare: !isMoving };
  drawPosition(byId("position"), table, { you: ownSeat(), ...tapping });
  render(prompt(table.centre.filter((top) => top === null).length), byId("prompt"));
  afterRedraw();
}

/** @param {() => void} listener */
export function onRedraw(listener) {
  afterRedraw = listener;
}

export function forgetTaps() {
  [picked, isDrawnWaiting, isFixing] = [null, false, false];
}

/** @param {number} unread How many centre cards have no name. */
function prompt(unread) {
  const { by_taps, has_hands } = state.terms;
  if (picked && !isFixing) {
    const card = picked.card ? cardChip(picked.card) : tr("the card");
    const parts = { who: nameOf(picked.from), card };
    const words = has_hands
      ? trDrawn("{who} has {card}. Tap the card that it takes, or the bare place.", parts)
      : trDrawn("{who} has {card}. Tap where it goes.", parts);
    const cancel = html`<button @click=${putDown}>${tr("Cancel")}</button>`;
    return html`<span>${words}</span>${picked.from.role === "held" ? nothing : cancel}`;
  }
  if (isFixing || !by_taps)
    return html`<span>${tr("Something wrong? Tap the pile to fix it.")}</span>`;
  if (unread) {
    const words = trn(
      "Deal, and then name the card in the centre.",
      "Deal, and then name the {count} cards in the centre.",
      unread,
    );
    return html`<span>${words}</span>
      <button class="primary" @click=${nameCentre}>${tr("Name the centre")}</button>`;
  }
  const words = has_hands
    ? tr("Tap the hand of whoever plays.")
    : tr("Tap the pile that a card is taken from.");
  return html`<span>${words}</span>`;
}

/** @param {Pile} pile */
async function onTap(pile) {
  const isOrigin = picked?.from.role === pile.role && picked.from.seat === pile.seat;
  if (isFixing || !(picked || state.terms.by_taps)) {
    isFixing = false;
    fixPile(pile, () => pickUp(pile));
  } else if (isOrigin) putDown();
  else if (picked && pile.role !== "draw" && pile.role !== "held") {
    const { from, card } = picked;
    [picked, isDrawnWaiting] = [null, from.role === "held"];
    await act("move", { from, card, to: pile });
    isDrawnWaiting = false;
  } else if (pile.role === "centre" && pile.top === null) await nameCentre();
  else await pickUp(pile);
  showTable();
}

/** @param {Pile} from */
async function pickUp(from) {
  const { by_taps, has_hands, cards } = state.terms;
  isDrawnWaiting = false;
  if (from.role === "draw") {
    const who = nameOf(from);
    const title = has_hands
      ? tr("Which card did {who} play?", { who })
      : tr("Which card did {who} draw?", { who });
    const card = await pickCard(title, cards);
    if (card && by_taps && !has_hands) {
      picked = null;
      await act("draw", { seat: from.seat, card });
    } else if (card) picked = { from, card };
  } else if (from.top && from.role !== "centre") picked = { from, card: from.top };
  showTable();
}

function putDown() {
  [picked, isDrawnWaiting] = [null, picked?.from.role === "held"];
  showTable();
}

async function nameCentre() {
  const centre = state.game.table?.centre ?? [];
  for (let n = centre.filter(Boolean).length; n < centre.length; n += 1) {
    const title =
      centre.length > 1
        ? tr("Centre card {number} of {total}", { number: n + 1, total: centre.length })
        : tr("The centre card");
    const card = await pickCard(title, state.terms.cards);
    if (!card) return;
    if (!(await act("fix-pile", { pile: { role: "centre" }, card }))) return;
  }
}

/** @param {Pile} pile */
function nameOf({ seat }) {
  return players()[seat ?? 0];
}

onClick("fix", () => {
  isFixing = !isFixing;
  showTable();
});
