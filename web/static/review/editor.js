// The forms that correct a game. Whether a move is possible, or a foul, is for the referee to say.

import { cardChip, cardName } from "../scripts/cards.js";
import { button, html, redraw } from "../scripts/dom.js";
import { field, nameInput, openForm, select } from "../scripts/forms.js";
import { pickCard } from "../scripts/picker.js";
import { closeUp } from "./moment.js";

/** @typedef {import("./shapes.js").Story} Story */
/** @typedef {import("./shapes.js").Event} Event */
/** @typedef {(change: object, problem?: HTMLElement) => Promise<unknown>} Save */

/** @type {Record<string, string>} */
const KINDS = {
  Place: "A card was put down",
  Capture: "A card was captured",
  Draw: "A card was drawn, and held",
  Undo: "The last card was taken back",
  Penalty: "A player took a penalty",
  Waive: "A player's foul was let go",
  TurnOver: "A discard pile was turned over",
  Skip: "A player was skipped",
  Recount: "A player's pile was counted",
  AgreeDraw: "The table agreed to a draw",
};

/**
 * @param {Story} story
 * @param {number} index The step to correct, or to insert after.
 * @param {number | null} time For an inserted move. Null corrects.
 * @param {Save} save
 */
export function editMove(story, index, time, save) {
  const { steps, deal, has_hands } = story;
  const [step, isNew] = [steps[index], time !== null];
  const before =
    steps.findLast((s, n) => s.table && n < index + Number(isNew))?.table ?? deal.table;
  /** @type {Event} */
  const old = isNew ? { type: "Place", seat: before.to_move ?? 0 } : step.event;
  const absent = has_hands ? /Draw$|Penalty|TurnOver/ : /Capture/;
  const kinds = Object.entries(KINDS).filter(([type]) => !absent.test(type));
  /** @type {[string, string][]} */
  const seats = before.seats.map(({ name }, seat) => [`${seat}`, name]);
  const kind = select("kind", kinds, old.type);
  const who = select("seat", seats, `${old.seat}`);
  const where = select("to", targets(before, has_hands, old), targetKey(old, has_hands));
  const from = select(
    "source",
    [
      ["", "Let the referee work it out"],
      ["draw", "The draw pile"],
      ["discard", "The discard pile"],
    ],
    old.source ?? "",
  );
  const card = cardChoice("Card", old.card ?? null, story.deck);
  const takes = cardChoice("It captured", old.takes ?? null, story.deck);
  const left = html("input", {
    type: "number",
    name: "draw",
    min: 0,
    max: 99,
    value: old.draw ?? 0,
  });
  /** @type {[HTMLElement, RegExp][]} Each field, and the kinds of event that have it. */
  const fields = [
    [field("What happened", kind), /./],
    [field("Player", who), /^(?!Undo|AgreeDraw)/],
    [card.element, /^(Place|Capture|Draw)/],
    [takes.element, /Capture/],
    [field("Onto", where), has_hands ? /^$/ : /Place/],
    [field("From", from), has_hands ? /^$/ : /Place/],
    [field(has_hands ? "Cards in hand" : "Cards left to draw", left), /Recount/],
  ];
  const showFields = () => fields.forEach(([each, of]) => (each.hidden = !of.test(kind.value)));
  kind.addEventListener("change", showFields);
  showFields();

  /** @param {FormData} form */
  function event(form) {
    const [type, seat] = [kind.value, Number(who.value)];
    const to = where.value === "own" ? { type: "DiscardPile", seat } : JSON.parse(where.value);
    const parts = {
      Place: { seat, card: card.code(), to, source: from.value || null },
      Capture: { seat, card: card.code(), takes: takes.code() },
      Draw: { seat, card: card.code() },
      Recount: { seat, draw: Number(form.get("draw")) },
      Undo: {},
      AgreeDraw: {},
    }[type] ?? { seat };
    return { ...(type === old.type && seat === old.seat ? old : {}), type, time, ...parts };
  }

  const hint = html(
    "p",
    { class: "hint" },
    "Everything after it is judged again. You can undo this.",
  );
  const place = isNew ? { insert_after: step?.entry ?? 0 } : { correct: step.entry };
  return openForm(
    isNew ? "Insert a move" : "Correct this move",
    [
      html(
        "div",
        { class: "move-form" },
        html("div", {}, ...fields.map(([each]) => each)),
        !isNew && closeUp(story, step),
      ),
      hint,
    ],
    { label: "Save" },
    (form, problem) => save({ ...place, event: event(form) }, problem),
  );
}

/**
 * @param {Story} story
 * @param {Save} save
 */
export function editDeal({ deal, deck }, save) {
  const cards = deal.centre.map((code, n) => cardChoice(`Card ${n + 1}`, code, deck));
  const row = html("div", { class: "tools" }, ...cards.map(({ element }) => element));
  return openForm("The cards dealt face up", [row], { label: "Save" }, (_, problem) =>
    save({ centre: cards.map(({ code }) => code()) }, problem),
  );
}

/**
 * @param {Story} story
 * @param {Save} save
 */
export function namePlayers({ summary }, save) {
  const fields = summary.players.map(({ name }) =>
    field(name, nameInput({ name: "name", value: name, required: "" })),
  );
  const hint = html("p", { class: "hint" }, "The same name in another game is the same player.");
  return openForm("Name the players", [hint, ...fields], { label: "Save" }, (form, problem) =>
    save({ players: form.getAll("name") }, problem),
  );
}

/**
 * @param {import("./shapes.js").Position} table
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
  const keyed = piles.map(([to, words]) => [JSON.stringify(to), words]);
  return hasHands ? keyed : [["own", "Their own pile"], ...keyed];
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
 * @param {string} label
 * @param {string | null} code
 * @param {string[]} deck
 */
function cardChoice(label, code, deck) {
  const show = () =>
    redraw(face, code ? cardChip(code) : "Not known", html("span", { class: "hint" }, " change"));
  const face = button({ class: "card-choice" }, async () => {
    const picked = await pickCard("Which card?", deck, { "?": "Not known" });
    if (picked) code = picked === "?" ? null : picked;
    show();
  });
  show();
  return { element: field(label, face), code: () => code };
}
