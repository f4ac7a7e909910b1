// Who is learning, which game, and with which house rules. Every page keeps these in its address.

import { html, redraw } from "../scripts/dom.js";
import { input } from "../scripts/forms.js";

/** @typedef {{who: string, game: string, options: string[]}} Choice */

/** @returns {Choice} */
export function chosen(search = location.search) {
  const asked = new URLSearchParams(search);
  return {
    who: asked.get("who") ?? "",
    game: asked.get("game") ?? "juse",
    options: asked.getAll("option"),
  };
}

/**
 * @param {Partial<Choice>} choice
 * @param {Record<string, string | number>} [more]
 */
export function query({ who, game, options = [] }, more = {}) {
  const given = Object.entries({ who, game, ...more }).filter(([, value]) => value);
  const pairs = [...given, ...options.map((option) => ["option", option])];
  return `?${new URLSearchParams(pairs.map((pair) => pair.map(String)))}`;
}

/**
 * @param {{game: string, options: string[]}} choice
 * @param {string} [rule]
 */
export function rulesAddress({ game, options }, rule = "") {
  return `/rules/${game}${options.length ? query({ options }) : ""}${rule && `#${rule}`}`;
}

/**
 * Fills a group with a tile for each game.
 * @param {HTMLElement} group
 * @param {import("./shapes.js").Game[]} games
 * @param {string} checked
 * @param {(game: import("./shapes.js").Game) => void} onChange
 */
export function offerGames(group, games, checked, onChange) {
  const tiles = games.map((game) => {
    const radio = input({ type: "radio", name: "game", value: game.name }, game.name === checked);
    radio.addEventListener("change", () => onChange(game));
    const facts = `${game.origin}, ${game.players[0]} to ${game.players.at(-1)} players`;
    const words = [html("b", {}, game.title), html("small", {}, facts)];
    return html("label", { class: "game-tile" }, radio, ...words);
  });
  redraw(group, ...tiles);
}

/**
 * Fills a group with a checkbox for each house rule.
 * @param {HTMLElement} group
 * @param {import("./shapes.js").Game} game
 * @param {string[]} ticked
 * @param {(options: string[]) => void} onChange
 */
export function offerOptions(group, game, ticked, onChange) {
  const boxes = game.options.map(({ name }) =>
    input({ type: "checkbox", value: name, "data-key": name }, ticked.includes(name)),
  );
  const labels = boxes.map((box, n) => {
    box.addEventListener("change", () =>
      onChange(boxes.filter(({ checked }) => checked).map(({ value }) => value)),
    );
    return html("label", { class: "option" }, box, game.options[n].text);
  });
  redraw(group, ...labels);
}

/**
 * @param {HTMLSelectElement} select
 * @param {import("./shapes.js").Game} game
 */
export function offerPlayers(select, game) {
  select.replaceChildren(...game.players.map((count) => html("option", {}, `${count}`)));
  select.value = `${game.usual_players}`;
}
