// Who is learning, which game, and with which house rules and cards. Every page keeps these in its
// address.

import { html, keyed, live } from "../scripts/dom.js";
import { checkbox, optionList, radio } from "../scripts/forms.js";

/** @typedef {import("../shapes.js").TaughtGameJson} Game */
/** @typedef {{who: string, game: string, options: string[], layout?: string}} Choice */

/** @returns {Choice} */
export function chosen(search = location.search) {
  const asked = new URLSearchParams(search);
  return {
    who: asked.get("who") ?? "",
    game: asked.get("game") ?? "juse",
    options: asked.getAll("option"),
    layout: asked.get("layout") ?? "",
  };
}

/**
 * @param {Partial<Choice>} choice
 * @param {Record<string, string | number>} [more]
 */
export function query({ who, game, options = [], layout }, more = {}) {
  const given = Object.entries({ who, game, layout, ...more }).filter(([, value]) => value);
  const pairs = [...given, ...options.map((option) => ["option", option])];
  return `?${new URLSearchParams(pairs.map((pair) => pair.map(String)))}`;
}

/**
 * @param {{game: string, options: string[], layout?: string}} choice
 * @param {string} [rule]
 */
export function rulesAddress({ game, options, layout }, rule = "") {
  return `/rules/${game}${query({ options, layout }).replace(/\?$/, "")}${rule && `#${rule}`}`;
}

/**
 * @param {Game[]} games
 * @param {string} checked
 * @param {(game: Game) => void} onChange
 */
export function gameTiles(games, checked, onChange) {
  return games.map(
    (game) =>
      html`<label class="game-tile">
        ${radio("game", game.name === checked, () => onChange(game))} <b>${game.title}</b>
        <small>${game.origin}, ${game.players[0]} to ${game.players.at(-1)} players</small>
      </label>`,
  );
}

/**
 * A checkbox for each house rule, which changes `choice.options`.
 * @param {Game} game
 * @param {{options: string[]}} choice
 * @param {() => void} onChange
 */
export function houseRuleBoxes({ options }, choice, onChange) {
  return options.map(({ name, title, text }) =>
    checkbox(`${title}. ${text}`, live(choice.options.includes(name)), ({ target }) => {
      const isOn = (/** @type {string} */ each) =>
        each === name ? target.checked : choice.options.includes(each);
      choice.options = options.map((option) => option.name).filter(isOn);
      onChange();
    }),
  );
}

/**
 * The options of a `select`. Another game puts it back to `chosen`.
 * @param {Game} game
 */
export function playerCounts({ name, players, usual_players }, chosen = usual_players) {
  const counts = players.map((count) => [count, count]);
  return keyed(name, optionList(counts, chosen));
}
