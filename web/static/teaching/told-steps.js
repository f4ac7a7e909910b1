// The steps of a guided first game that need no camera: the game, the names and the start.

import { html } from "../scripts/dom.js";
import { nameInput, radio } from "../scripts/forms.js";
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
    html`<p>Nobody needs to know the rules. Choose a game, and do as the screen says.</p>
      <div class="game-tiles" role="radiogroup" aria-label="Game">${tiles}</div>
      <p class="aim">${plan.book.aim}</p>
      <label>How many are playing? ${players}</label>`;
  return { title: "Your first game", body };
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
      label: `Name of player ${n + 1}`,
      onInput: ({ target }) => (plan.names[n] = target.value),
    });
    const dealt = radio("dealer", n === plan.dealer, () => (plan.dealer = n));
    return html`<li>
      <div>${typed}<label class="option">${dealt}dealt</label></div>
    </li>`;
  };
  const order = plan.places.length
    ? "Type the name of whoever sits at each numbered pile."
    : `Type your names in the order that you sit, going ${plan.book.direction}.`;
  const body = () =>
    html`<p>${order} Mark who dealt.</p>
      <ol class="names">
        ${plan.names.map(row)}
      </ol>`;
  return { title: "Who is who?", body };
}

/**
 * @param {Plan} plan
 * @returns {Step}
 */
export function playStep({ book, camera }) {
  const unseen = "Tap each move in on the next page, as it is made.";
  const seen = book.has_hands
    ? "Keep your hand out of the camera's sight."
    : "Hold each card that you draw face up under the camera, and its place lights up.";
  const phones = "For advice on your own hand, choose “Coach” there, and then “On a phone”.";
  const tips = [
    "The coach says whose turn it is, what to do and why, and brings in each rule as it comes up.",
    camera ? seen : unseen,
    ...(book.has_hands ? [phones] : []),
    ...book.options.filter(({ is_on }) => is_on).map(({ text }) => `House rule: ${text}`),
    `A slip costs nothing today. If you see one, call “${book.call}”`,
  ];
  const body = () =>
    html`<p class="aim">${book.aim}</p>
      <ul>
        ${tips.map((tip) => html`<li>${tip}</li>`)}
      </ul>`;
  return { title: "Ready to play", body, next: "Start the game" };
}
