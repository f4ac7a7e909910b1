// The steps of a guided first game that need no camera: the game, the names and the start.

import { html } from "../scripts/dom.js";
import { input, nameInput } from "../scripts/forms.js";
import { offerGames, offerPlayers } from "./choice.js";

/** @typedef {import("./first-game.js").Plan} Plan */
/** @typedef {import("./first-game.js").Step} Step */

/**
 * @param {Plan} plan
 * @param {() => void} again Draws the step afresh.
 * @returns {Step}
 */
export function gameStep(plan, again) {
  const tiles = html("div", { class: "game-tiles", role: "radiogroup", "aria-label": "Game" });
  offerGames(tiles, plan.games, plan.choice.game, (game) => {
    Object.assign(plan.choice, { game: game.name, options: [] });
    if (!game.players.includes(plan.players)) plan.players = game.usual_players;
    plan.deck = "french";
    again();
  });
  const players = /** @type {HTMLSelectElement} */ (html("select"));
  offerPlayers(players, plan.book);
  players.value = `${plan.players}`;
  players.addEventListener("change", () => {
    [plan.players, plan.places] = [Number(players.value), []];
  });
  return {
    title: "Your first game",
    body: [
      html("p", {}, "Nobody needs to know the rules. Choose a game, and do as the screen says."),
      tiles,
      html("p", { class: "aim" }, plan.book.aim),
      html("label", {}, "How many are playing? ", players),
    ],
  };
}

/**
 * @param {Plan} plan
 * @returns {Step}
 */
export function namesStep(plan) {
  plan.names = Array.from({ length: plan.players }, (_, n) => plan.names[n] ?? "");
  if (plan.dealer >= plan.players) plan.dealer = 0;
  const rows = plan.names.map((name, n) => {
    const label = `Name of player ${n + 1}`;
    const typed = nameInput({ value: name, required: "", "aria-label": label });
    typed.addEventListener("input", () => (plan.names[n] = typed.value));
    const dealt = input({ type: "radio", name: "dealer" }, n === plan.dealer);
    dealt.addEventListener("change", () => (plan.dealer = n));
    return html(
      "li",
      {},
      html("div", {}, typed, html("label", { class: "option" }, dealt, "dealt")),
    );
  });
  const order = plan.places.length
    ? "Type the name of whoever sits at each numbered pile."
    : `Type your names in the order that you sit, going ${plan.book.direction}.`;
  return {
    title: "Who is who?",
    body: [html("p", {}, `${order} Mark who dealt.`), html("ol", { class: "names" }, ...rows)],
  };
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
    `A slip costs nothing today. If you see one, call “${book.call}”`,
  ];
  return {
    title: "Ready to play",
    body: [
      html("p", { class: "aim" }, book.aim),
      html("ul", {}, ...tips.map((tip) => html("li", {}, tip))),
    ],
    next: "Start the game",
  };
}
