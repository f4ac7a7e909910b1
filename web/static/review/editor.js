// The forms that correct a game. Whether a move is possible, or a foul, is for the referee to say.

import { cardChip, cardName, inWords } from "../scripts/cards.js";
import { html, nothing } from "../scripts/dom.js";
import { checkbox, field, nameInput, openForm, select } from "../scripts/forms.js";
import { pickCard } from "../scripts/picker.js";
import { closeUp } from "./moment.js";

/** @typedef {import("../shapes.js").ReviewJson} Review */
/** @typedef {import("../shapes.js").StepJson["event"]} Event */
/** @typedef {(change: object, problem?: HTMLElement) => Promise<unknown>} Save */

const SOURCES = [
  ["", "Let the referee work it out"],
  ["draw", "The draw pile"],
  ["discard", "The discard pile"],
];

/** In place of the kind of an event that the form has no fields for. */
const AS_IT_IS = "as it is";

/** @type {Record<string, string>} */
const KINDS = {
  Place: "A card was put down",
  Capture: "A card was captured",
  Draw: "A card was drawn, and held",
  Undo: "The last card was taken back",
  Accident: "The last card fell by accident",
  Shout: "A player called a foul",
  Penalty: "A player took a penalty",
  Waive: "A player's foul was let go",
  TurnOver: "A discard pile was turned over",
  Touch: "A draw pile was touched",
  Skip: "A player was skipped",
  Leave: "A player left the game",
  Recount: "A player's pile was counted",
  Shows: "A discard pile was looked at",
  SetAside: "A joker was set aside",
  AgreeDraw: "The table agreed to a draw",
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
    const isEmpty = checkbox("It was empty", empty, () => ((empty = !empty), draw()));
    const hasSeat = ![AS_IT_IS, "Undo", "Accident", "AgreeDraw"].includes(type);
    const hasPiles = type === "Place" && !has_hands;
    const left = html`<input type="number" name="draw" min="0" max="99" value=${old.draw ?? 0} />`;
    const rows = [
      field("What happened", select(kinds, first, { name: "kind", onChange })),
      field("Player", select(seats, old.seat ?? old.by?.[0], { name: "seat" }), hasSeat),
      field("Card", card("card"), /^(Place|Capture|Draw)/.test(type)),
      type === "Shows" ? [field("It showed", card("card"), !empty), isEmpty] : nothing,
      field("It captured", card("takes"), type === "Capture"),
      field("Onto", select(piles, targetKey(old, has_hands), { name: "to" }), hasPiles),
      field("From", select(SOURCES, old.source ?? "", { name: "source" }), hasPiles),
      field(has_hands ? "Cards in hand" : "Cards left to draw", left, type === "Recount"),
    ];
    return html`<div class="move-form">
        <div @input=${() => (isChanged = true)}>${rows}</div>
        ${isNew ? nothing : closeUp(review, step)}
      </div>
      <p class="hint">Everything after it is judged again. You can undo this.</p>`;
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

  const title = isNew ? "Insert a move" : "Correct this move";
  const place = isNew ? { insert_after: step?.entry ?? 0 } : { correct: step.entry };
  return openForm(title, fields, { label: "Save" }, (form, problem) =>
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
      return field(`Card ${n + 1}`, choice);
    });
    return html`<div class="tools">${cards}</div>`;
  };
  return openForm("The cards dealt face up", fields, { label: "Save" }, (_, problem) =>
    save({ centre }, problem),
  );
}

/**
 * @param {Review} review
 * @param {Save} save
 */
export function namePlayers({ summary }, save) {
  const fields = () => [
    html`<p class="hint">The same name in another game is the same player.</p>`,
    summary.players.map(({ name }) => field(name, nameInput(name, { name: "name" }))),
  ];
  return openForm("Name the players", fields, { label: "Save" }, (form, problem) =>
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
  const piles = [[{ type: "Centre", top: null }, "The centre"]];
  for (const top of tops)
    piles.push([{ type: "Centre", top }, `The centre, on the ${cardName(top)}`]);
  piles.push([{ type: "NewPile" }, "The centre, as a new pile"]);
  seats.forEach(({ name }, seat) => piles.push([{ type: "DiscardPile", seat }, `${name}'s pile`]));
  /** @type {[string, string][]} */
  const options = piles.map(([to, words]) => [JSON.stringify(to), words]);
  return hasHands ? options : [["own", "Their own pile"], ...options];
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
    const picked = await pickCard("Which card?", deck, { "?": "Not known" });
    if (picked) onPick(picked === "?" ? null : picked);
  };
  return html`<button type="button" class="card-choice" @click=${pick}>
    ${code ? cardChip(code) : "Not known"}<span class="hint"> change</span>
  </button>`;
}
