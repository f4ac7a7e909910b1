// The forms that correct a game. Whether a move is possible, or a foul, is for the referee to say.
/* eslint-disable no-restricted-syntax -- The log's names for events and piles look like words. */

import { cardChip, cardName, inWords } from "../scripts/cards.js";
import { html, nothing } from "../scripts/dom.js";
import { checkbox, field, nameInput, openForm, select } from "../scripts/forms.js";
import { tr, trp } from "../scripts/language.js";
import { pickCard } from "../scripts/picker.js";
import { closeUp } from "./moment.js";

/** @typedef {import("../shapes.js").ReviewJson} Review */
/** @typedef {import("../shapes.js").StepJson["event"]} Event */
/** @typedef {(change: object, problem?: HTMLElement) => Promise<unknown>} Save */

const SOURCES = [
  ["", tr("Let the referee work it out")],
  ["draw", tr("The draw pile")],
  ["discard", tr("The discard pile")],
];

/** In place of the kind of an event that the form has no fields for. */
const AS_IT_IS = "as it is";

/** @type {Record<string, string>} */
const KINDS = {
  Place: tr("A card was put down"),
  Capture: tr("A card was captured"),
  Draw: tr("A card was drawn, and held"),
  Undo: tr("The last card was taken back"),
  Accident: tr("The last card fell by accident"),
  Shout: tr("A player called a foul"),
  Penalty: tr("A player took a penalty"),
  Waive: tr("A player's foul was let go"),
  TurnOver: tr("A discard pile was turned over"),
  Touch: tr("A draw pile was touched"),
  Skip: tr("A player was skipped"),
  Leave: tr("A player left the game"),
  Recount: tr("A player's pile was counted"),
  Shows: tr("A discard pile was looked at"),
  SetAside: tr("A joker was set aside"),
  AgreeDraw: tr("The table agreed to a draw"),
};

/**
 * @param {Review} review
 * @param {number} index The step to correct, or to insert after.
 * @param {number | null} time For an inserted move. Null corrects.
 * @param {Save} save
 */
export function editMove(review, index, time, save) {
  const { steps, deal, has_hands } = review;
  const [step, isNew] = [steps[index], time !== null];
  const before =
    steps.findLast((s, n) => s.table && n < index + Number(isNew))?.table ?? deal.table;
  /** @type {Event} */
  const old = isNew ? { type: "Place", seat: before.to_move ?? 0 } : step.event;
  const absent = has_hands ? /^Draw|Penalty|TurnOver|Shows|SetAside/ : /Capture/;
  const kinds = Object.entries(KINDS).filter(([type]) => !absent.test(type));
  const seats = before.seats.map(({ name }, seat) => [seat, name]);
  const piles = targets(before, has_hands, old);
  const cards = { card: old.card ?? old.top ?? null, takes: old.takes ?? null };
  if (!kinds.some(([kind]) => kind === old.type)) kinds.unshift([AS_IT_IS, inWords(step.words)]);
  const first = kinds[0][0] === AS_IT_IS ? AS_IT_IS : old.type;
  let [type, empty, isChanged] = [first, old.empty ?? false, isNew];

  /** @param {() => void} draw */
  function fields(draw) {
    /** @type {import("../scripts/forms.js").OnChange} */
    const onChange = ({ target }) => ((type = target.value), draw());
    const card = (/** @type {keyof typeof cards} */ which) =>
      cardChoice(cards[which], review.deck, (code) => {
        [cards[which], isChanged] = [code, true];
        draw();
      });
    const isEmpty = checkbox(tr("It was empty"), empty, () => ((empty = !empty), draw()));
    const hasSeat = type !== AS_IT_IS && !/^(Undo|Accident|AgreeDraw)$/.test(type);
    const hasPiles = type === "Place" && !has_hands;
    const left = html`<input type="number" name="draw" min="0" max="99" value=${old.draw ?? 0} />`;
    const rows = [
      field(tr("What happened"), select(kinds, first, { name: "kind", onChange })),
      field(tr("Player"), select(seats, old.seat ?? old.by?.[0], { name: "seat" }), hasSeat),
      field(tr("Card"), card("card"), /^(Place|Capture|Draw)/.test(type)),
      type === "Shows" ? [field(tr("It showed"), card("card"), !empty), isEmpty] : nothing,
      field(tr("It captured"), card("takes"), type === "Capture"),
      field(
        trp("which pile a card went to", "Onto"),
        select(piles, targetKey(old, has_hands), { name: "to" }),
        hasPiles,
      ),
      field(
        trp("which pile a card came from", "From"),
        select(SOURCES, old.source ?? "", { name: "source" }),
        hasPiles,
      ),
      field(has_hands ? tr("Cards in hand") : tr("Cards left to draw"), left, type === "Recount"),
    ];
    return html`<div class="move-form">
        <div @input=${() => (isChanged = true)}>${rows}</div>
        ${isNew ? nothing : closeUp(review, step)}
      </div>
      <p class="hint">${tr("Everything after it is judged again. You can undo this.")}</p>`;
  }

  /**
   * The fields cannot say all that an event may, so one that is left alone goes back as it came.
   * @param {FormData} form
   */
  function event(form) {
    if (!isChanged || type === AS_IT_IS) return old;
    const [seat, pile] = [Number(form.get("seat")), `${form.get("to")}`];
    const to = pile === "own" ? { type: "DiscardPile", seat } : JSON.parse(pile);
    const parts = {
      Place: { seat, card: cards.card, to, source: form.get("source") || null },
      Capture: { seat, ...cards },
      Draw: { seat, card: cards.card },
      Recount: { seat, draw: Number(form.get("draw")) },
      Shows: { seat, top: empty ? null : cards.card, empty },
      Undo: {},
      Accident: {},
      Shout: { by: [seat] },
      AgreeDraw: {},
    }[type] ?? { seat };
    const isAlike = type === old.type && (type !== "Penalty" || seat === old.seat);
    return { ...(isAlike ? old : {}), type, time, ...parts };
  }

  const title = isNew ? tr("Insert a move") : tr("Correct this move");
  const place = isNew ? { insert_after: step?.entry ?? 0 } : { correct: step.entry };
  return openForm(title, fields, { label: tr("Save") }, (form, problem) =>
    save({ ...place, event: event(form) }, problem),
  );
}

/**
 * @param {Review} review
 * @param {Save} save
 */
export function editDeal({ deal, deck }, save) {
  const centre = [...deal.centre];
  const fields = (/** @type {() => void} */ draw) => {
    const cards = centre.map((code, n) => {
      const choice = cardChoice(code, deck, (picked) => ((centre[n] = picked), draw()));
      return field(tr("Card {number}", { number: n + 1 }), choice);
    });
    return html`<div class="tools">${cards}</div>`;
  };
  return openForm(tr("The cards dealt face up"), fields, { label: tr("Save") }, (_, problem) =>
    save({ centre }, problem),
  );
}

/**
 * @param {Review} review
 * @param {Save} save
 */
export function namePlayers({ summary }, save) {
  const fields = () => [
    html`<p class="hint">${tr("The same name in another game is the same player.")}</p>`,
    summary.players.map(({ name }) => field(name, nameInput(name, { name: "name" }))),
  ];
  return openForm(tr("Name the players"), fields, { label: tr("Save") }, (form, problem) =>
    save({ players: form.getAll("name") }, problem),
  );
}

/**
 * @param {import("../shapes.js").PositionJson} table
 * @param {boolean} hasHands
 * @param {Event} old
 * @returns {[string, string][]} Each pile as the log stores it, with its words.
 */
function targets({ seats, centre }, hasHands, old) {
  const tops = new Set([...(hasHands ? [] : centre), old.to?.top].flatMap((top) => top ?? []));
  /** @type {[object, string][]} */
  const piles = [[{ type: "Centre", top: null }, tr("The centre")]];
  for (const top of tops)
    piles.push([{ type: "Centre", top }, tr("The centre, on the {card}", { card: cardName(top) })]);
  piles.push([{ type: "NewPile" }, tr("The centre, as a new pile")]);
  seats.forEach(({ name }, seat) =>
    piles.push([{ type: "DiscardPile", seat }, tr("{name}'s pile", { name })]),
  );
  /** @type {[string, string][]} */
  const options = piles.map(([to, words]) => [JSON.stringify(to), words]);
  return hasHands ? options : [["own", tr("Their own pile")], ...options];
}

/**
 * @param {Event} event
 * @param {boolean} hasHands
 */
function targetKey({ to, seat }, hasHands) {
  if (!to || hasHands) return undefined;
  return to.seat === seat ? "own" : JSON.stringify({ type: to.type, top: to.top, seat: to.seat });
}

/**
 * @param {string | null} code
 * @param {string[]} deck
 * @param {(code: string | null) => void} onPick
 */
function cardChoice(code, deck, onPick) {
  const pick = async () => {
    const picked = await pickCard(tr("Which card?"), deck, { "?": tr("Not known") });
    if (picked) onPick(picked === "?" ? null : picked);
  };
  return html`<button type="button" class="card-choice" @click=${pick}>
    ${code ? cardChip(code) : tr("Not known")}<span class="hint"> ${trp("a button beside a card", "change")}</span>
  </button>`;
}
