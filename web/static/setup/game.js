// The choice of game, house rules and deck, and how to deal it.

import { deckTitle } from "../decks/shelf.js";
import { peek } from "../scripts/asking.js";
import { useLayout } from "../scripts/cards.js";
import { byId, html, setText } from "../scripts/dom.js";
import { input } from "../scripts/forms.js";

/** @typedef {import("./shapes.js").Game} Game */
/** @typedef {import("../decks/shelf.js").Deck} Deck */

export class GameChoice {
  /** @type {Game} */
  game;
  #worksOut;
  #options;
  #decks;
  #deck;
  #select = /** @type {HTMLSelectElement} */ (byId("deck"));
  #dealAsked = "";

  /**
   * @param {Game[]} games
   * @param {Deck[]} decks
   * @param {import("./shapes.js").Form} form
   * @param {() => void} onChange
   */
  constructor(games, decks, form, onChange) {
    this.game = games.find(({ name }) => name === form.game) ?? games[0];
    this.#worksOut = Boolean(form.works_out);
    this.#options = new Set(form.options);
    this.#decks = decks;
    this.#deck = form.deck;
    /** @type {(game: Game, worksOut: boolean) => HTMLElement} */
    const radioFor = (game, worksOut) => {
      const isChosen = worksOut === this.#worksOut && (worksOut || game === this.game);
      const radio = input({ type: "radio", name: "game" }, isChosen);
      radio.addEventListener("change", () => {
        [this.game, this.#worksOut] = [game, worksOut];
        this.#draw();
        onChange();
      });
      return radio;
    };
    const tiles = games.map((game) => {
      const facts = html("small", {}, `${game.players.join(" to ")} players`);
      return html(
        "label",
        { class: "tile", title: `From ${game.origin}` },
        radioFor(game, false),
        html("b", {}, game.title),
        facts,
      );
    });
    const workOut = html(
      "label",
      { class: "tile with-camera", id: "work-out" },
      radioFor(games[0], true),
      html("b", {}, "Work out the game"),
      html("small", {}, "From the first cards that are played. Calls wait until it is known."),
    );
    byId("games").replaceChildren(...tiles, workOut);
    byId("options").addEventListener("change", onChange);
    this.#select.addEventListener("change", () => {
      this.#deck = this.#select.value;
      this.#draw();
      onChange();
    });
    this.#draw();
  }

  /** Its part of the form. */
  get value() {
    const options = Object.keys(this.game.options).filter((name) => this.#options.has(name));
    return { game: this.game.name, works_out: this.#worksOut, options, deck: this.#select.value };
  }

  /**
   * @param {Deck[]} decks
   * @param {string} [chosen]
   */
  offerDecks(decks, chosen = this.#deck) {
    [this.#decks, this.#deck] = [decks, chosen];
    this.#draw();
  }

  /** @param {number} players */
  async showHowToDeal(players) {
    const { game, options, deck } = this.value;
    const [fewest, most] = this.game.players;
    const count = Math.min(most, Math.max(fewest, players));
    const query = new URLSearchParams({ game, deck, players: `${count}` });
    for (const option of options) query.append("option", option);
    if (this.#dealAsked === `${query}`) return;
    this.#dealAsked = `${query}`;
    const answer = await peek(`/page/setup/deal?${query}`);
    if (this.#dealAsked !== `${query}`) return;
    const steps = /** @type {string[]} */ (answer?.steps ?? []);
    byId("deal").replaceChildren(...steps.map((step) => html("li", {}, step)));
  }

  #draw() {
    const { name, title, options } = this.game;
    const decks = this.#decks.filter(({ games }) => games.includes(name));
    const deck = decks.find((each) => each.name === this.#deck) ?? decks[0];
    this.#select.replaceChildren(...decks.map((each) => new Option(deckTitle(each), each.name)));
    this.#select.value = deck.name;
    useLayout(deck.layout);
    byId("forget-deck").hidden = deck.built_in;
    const rules = Object.entries(options).map(([option, words]) => {
      const box = input({ type: "checkbox" }, this.#options.has(option));
      box.addEventListener(
        "change",
        () => this.#options.delete(option) || this.#options.add(option),
      );
      return html("label", { class: "option" }, box, words);
    });
    byId("options").replaceChildren(...rules);
    byId("rules-link").setAttribute("href", `/rules/${name}`);
    setText("rules-link", `The rules of ${title}`);
  }
}
