// Who is learning, which game, and with which house rules and cards. Every page keeps these in its
// address.

import { html, keyed, live } from "../scripts/dom.js";
import { checkbox, optionList, radio } from "../scripts/forms.js";
import { language, tr, trn } from "../scripts/language.js";

/** @typedef {import("../shapes.js").TaughtGameJson} Game */
/** @typedef {{who: string, game: string, options: string[], layout?: string, rule_file?: string}} Choice */

/** @returns {Choice} */
export function chosen(search = location.search) {
  const asked = new URLSearchParams(search);
  return {
    who: asked.get("who") ?? "",
    game: asked.get("game") ?? "juse",
    options: asked.getAll("option"),
    layout: asked.get("layout") ?? "",
    rule_file: asked.get("rules") ?? "",
  };
}

/**
 * @param {Partial<Choice>} choice
 * @param {Record<string, string | number>} [more]
 */
export function query({ who, game, options = [], layout, rule_file: rules }, more = {}) {
  const given = Object.entries({ who, game, layout, rules, ...more }).filter(([, value]) => value);
  const pairs = [...given, ...options.map((option) => ["option", option])];
  return `?${new URLSearchParams(pairs.map((pair) => pair.map(String)))}`;
}

/**
 * @param {{game: string, options: string[], layout?: string, rule_file?: string}} choice
 * @param {string} [rule]
 */
export function rulesAddress({ game, options, layout, rule_file }, rule = "") {
  return `/rules/${game}${query({ options, layout, rule_file }).replace(/\?$/, "")}${rule && `#${rule}`}`;
}

/** @param {Game} game */
export function gameFacts({ origin, players }) {
  const [fewest, most] = [Math.min(...players), Math.max(...players)];
  const counts = fewest === most ? trn("{count} player", "{count} players", most) : tr("{fewest} to {most} players", {fewest, most});
  // Translators: as in "Sri Lanka, 2 to 8 players".
  return origin ? tr("{origin}, {players}", {origin, players: counts}) : counts;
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
        ${radio("game", game.name === checked, () => onChange(game))} <b><bdi>${game.title}</bdi></b>
        <small>${gameFacts(game)}</small>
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
  const counts = players.map((count) => [count, count.toLocaleString(language.tag)]);
  return keyed(name, optionList(counts, chosen));
}
