// The steps of a guided first game that the camera can check: itself, the pack and the deal.

import { showJoinLink } from "../access/join.js";
import { ask } from "../scripts/asking.js";
import { cardChip } from "../scripts/cards.js";
import { html, keyed, nothing } from "../scripts/dom.js";
import { checkbox, radio } from "../scripts/forms.js";
import { tr, trDrawn, trn } from "../scripts/language.js";
import { drawCards, numbered } from "./figures.js";

/** @typedef {import("./first-game.js").Plan} Plan */
/** @typedef {import("./first-game.js").Step} Step */
/** @typedef {import("./first-game.js").Check} Check */
/** @typedef {import("../shapes.js").CheckupJson} Checkup */
/** @typedef {import("../cameras/chooser.js").Camera} Camera */

const OF_THE_DEAL = ["not-dealt", "out-of-view"];

/** @type {Camera[] | null} */
let cameras = null;

/**
 * @param {Plan} plan
 * @param {() => void} again Draws the step afresh.
 * @returns {Step}
 */
export function cameraStep(plan, again) {
  const choose = (/** @type {Camera | null} */ camera) => {
    [plan.camera, plan.places] = [camera, []];
    again();
  };
  const option = (/** @type {Camera | null} */ camera, /** @type {string} */ words) => {
    const choice = radio("camera", camera?.id === plan.camera?.id, () => choose(camera));
    return html`<label class="option">${choice}${words}</label>`;
  };
  const usePhone = async () => {
    /** @type {Camera | null} */
    const phone = await ask("/page/cameras/phone", {});
    if (!phone) return;
    cameras = [...(cameras ?? []).filter(({ id }) => id !== phone.id), phone];
    choose(phone);
    showJoinLink({ role: "camera", camera: Number(phone.phone), title: tr("Use my phone") });
  };
  if (!cameras) {
    ask("/page/cameras?search").then((found) => {
      cameras = /** @type {Camera[]} */ (found?.cameras ?? []);
      const webcams = cameras.filter(({ kind, table }) => kind === "webcam" && !table);
      choose(plan.camera ?? webcams.at(-1) ?? null);
    });
  }
  const named = (/** @type {Camera} */ { name, table }) =>
    table ? tr("{camera} (this will end the game at {table})", {camera: name, table: table.title}) : name;
  const aim = tr("Fix it about a metre above the table, looking down. Then lay any card face up.");
  return {
    title: tr("Point a camera at the table"),
    body: () => [
      cameras?.map((camera) => keyed(camera.id, option(camera, named(camera)))) ??
        html`<p class="hint">${tr("Looking for cameras…")}</p>`,
      option(null, tr("No camera: one of us will tap each move in")),
      html`<div><button type="button" @click=${usePhone}>${tr("Use my phone as the camera")}</button></div>`,
      plan.camera ? html`<p>${aim}</p>` : nothing,
    ],
    check: (checkup) => {
      const [faults, [card]] = [faultsOf(checkup, OF_THE_DEAL), faces(checkup)];
      if (faults.length) return faults;
      if (card) return [{ is: "good", says: trDrawn("The camera reads {card}.", {card: cardChip(card)}) }];
      return [{ is: "waiting", says: [tr("Waiting for a card, face up, in the picture.")] }];
    },
  };
}

/**
 * @param {Plan} plan
 * @param {() => void} again
 * @returns {Step}
 */
export function deckStep(plan, again) {
  const { cards, kept, left_out, packs, layout } = plan.book;
  const title = tr("Prepare the cards");
  const isItalian = plan.deck === "italian";
  const italian = checkbox(tr("We have an Italian pack"), isItalian, ({ target }) => {
    plan.deck = target.checked ? "italian" : "french";
    again();
  });
  const pack = html`<p>${cards}</p>
    ${layout === "italian" ? italian : nothing}`;
  if (!left_out.length || isItalian) {
    const count = tr("Count them: there should be {number}.", {number: kept.length});
    return { title, body: () => [pack, html`<p>${count}</p>`] };
  }
  const seen = new Set();
  const which = packs > 1 ? trn("Take this card out of each pack.", "Take these {count} out of each pack.", left_out.length) : trn("Take this card out.", "Take these {count} out.", left_out.length);
  const how = plan.camera ? tr("Lay them face up under the camera, a few at a time.") : "";
  const rest = trn("Put them away. You should have {count} card left.", "Put them away. You should have {count} cards left.", kept.length * packs);
  const takeOut = () =>
    html`<p>${which} ${how}</p>
      <div class="left-out">${drawCards(left_out, (card) => (seen.has(card) ? "ticked" : ""))}</div>
      <p>${rest}</p>`;
  return {
    title,
    body: () => [pack, takeOut()],
    check: (checkup) => {
      for (const card of faces(checkup)) if (left_out.includes(card)) seen.add(card);
      const strays = faces(checkup).filter((card) => kept.includes(card));
      /** @type {Check[]} */
      const wrong = strays.map((card) => ({
        is: "fault",
        says: trDrawn("{card} stays in the game: put it back in the pack.", {card: cardChip(card)}),
      }));
      const is = seen.size === left_out.length ? "good" : "waiting";
      return [{ is, says: tr("The camera has seen {seen} of {all}.", {seen: seen.size, all: left_out.length}) }, ...wrong];
    },
  };
}

/**
 * @param {Plan} plan
 * @returns {Step}
 */
export function dealStep(plan) {
  const { dealing, left_out, has_hands } = plan.book;
  const steps = [
    tr("Sit round the table, all {players} of you, and choose a dealer.", {players: plan.players}),
    ...dealing,
  ];
  return {
    title: tr("The deal"),
    body: () => numbered(steps),
    check: (checkup) => {
      const piles = has_hands ? plan.players : checkup.seats.length;
      plan.places = checkup.seats.length === plan.players ? checkup.seats : [];
      /** @type {Check[]} */
      const strays = faces(checkup)
        .filter((card) => left_out.includes(card))
        .map((card) => ({ is: "fault", says: trDrawn("{card} does not belong in this game.", {card: cardChip(card)}) }));
      const faults = [...faultsOf(checkup), ...strays];
      if (faults.length) return faults;
      if (piles === plan.players) return [{ is: "good", says: [tr("The deal looks right.")] }];
      return [{ is: "fault", says: trn("There is {count} pile for {players} players.", "There are {count} piles for {players} players.", piles, {players: plan.players}) }];
    },
  };
}

/** @param {Checkup} checkup */
function faces({ cards }) {
  return cards.flatMap(({ card }) => card ?? []);
}

/**
 * @param {Checkup} checkup
 * @param {string[]} [ignored]
 * @returns {Check[]}
 */
function faultsOf({ findings }, ignored = []) {
  return findings
    .filter(({ fault }) => !ignored.includes(fault))
    .map(({ fault, what, remedy }) => ({
      is: fault === "not-dealt" ? "waiting" : "fault",
      says: [`${what} ${remedy}`],
    }));
}
