// The steps of a guided first game that need no camera: the game, the names and the start.

import { html } from "../scripts/dom.js";
import { nameInput, radio } from "../scripts/forms.js";
import { tr, trp } from "../scripts/language.js";
import { gameTiles, playerCounts } from "./choice.js";

/** @typedef {import("./first-game.js").Plan} Plan */
/** @typedef {import("./first-game.js").Step} Step */

/**
 * @param {Plan} plan
 * @param {() => void} again Draws the step afresh.
 * @returns {Step}
 */
export function gameStep(plan, again) {
  const tiles = gameTiles(plan.games, plan.choice.game, (game) => {
    Object.assign(plan.choice, { game: game.name, options: [] });
    if (!game.players.includes(plan.players)) plan.players = game.usual_players;
    plan.deck = "french";
    again();
  });
  const count = (/** @type {{target: HTMLSelectElement}} */ { target }) => {
    [plan.players, plan.places] = [Number(target.value), []];
  };
  const players = html`<select @change=${count}>
    ${playerCounts(plan.book, plan.players)}
  </select>`;
  const body = () =>
    html`<p>${tr("Nobody needs to know the rules. Choose a game, and do as the screen says.")}</p>
      <div class="game-tiles" role="radiogroup" aria-label=${tr("Game")}>${tiles}</div>
      <p class="aim">${plan.book.aim}</p>
      <label>${tr("How many are playing?")} ${players}</label>`;
  return { title: tr("Your first game"), body };
}

/**
 * @param {Plan} plan
 * @returns {Step}
 */
export function namesStep(plan) {
  plan.names = Array.from({ length: plan.players }, (_, n) => plan.names[n] ?? "");
  if (plan.dealer >= plan.players) plan.dealer = 0;
  const row = (/** @type {string} */ name, /** @type {number} */ n) => {
    const typed = nameInput(name, {
      label: tr("Name of player {number}", {number: n + 1}),
      onInput: ({ target }) => (plan.names[n] = target.value),
    });
    const dealt = radio("dealer", n === plan.dealer, () => (plan.dealer = n));
    return html`<li>
      <div>${typed}<label class="option">${dealt}${trp("this player was the dealer", "dealt")}</label></div>
    </li>`;
  };
  const round = plan.book.direction === "clockwise" ? tr("Type your names in the order that you sit, going clockwise.") : tr("Type your names in the order that you sit, going counter-clockwise.");
  const order = plan.places.length
    ? tr("Type the name of whoever sits at each numbered pile.")
    : round;
  const body = () =>
    html`<p>${order} ${tr("Mark who dealt.")}</p>
      <ol class="names">
        ${plan.names.map(row)}
      </ol>`;
  return { title: tr("Who is who?"), body };
}

/**
 * @param {Plan} plan
 * @returns {Step}
 */
export function playStep({ book, camera }) {
  const unseen = tr("Tap each move in on the next page, as it is made.");
  const seen = book.has_hands
    ? tr("Keep your hand out of the camera's sight.")
    : tr("Hold each card that you draw face up under the camera, and its place lights up.");
  const phones = tr("For advice on your own hand, choose “Coach” there, and then “On a phone”.");
  const tips = [
    tr("The coach says whose turn it is, what to do and why, and brings in each rule as it comes up."),
    camera ? seen : unseen,
    ...(book.has_hands ? [phones] : []),
    ...book.options.filter(({ is_on }) => is_on).map(({ text }) => tr("House rule: {rule}", {rule: text})),
    tr("A slip costs nothing today. If you see one, call “{call}”", {call: book.call}),
  ];
  const body = () =>
    html`<p class="aim">${book.aim}</p>
      <ul>
        ${tips.map((tip) => html`<li>${tip}</li>`)}
      </ul>`;
  return { title: tr("Ready to play"), body, next: tr("Start the game") };
}
