// The choice of game, house rules and deck, and how to deal it.

import { deckTitle } from "../decks/decks.js";
import { peek } from "../scripts/asking.js";
import { useLayout } from "../scripts/cards.js";
import { byId, html, inputById, nothing, render, setText } from "../scripts/dom.js";
import { checkbox, optionList, radio } from "../scripts/forms.js";
import { tr } from "../scripts/language.js";
import { query, rulesAddress } from "../teaching/choice.js";

/** @typedef {import("../shapes.js").OfferedGameJson} Game */
/** @typedef {import("../decks/decks.js").Deck} Deck */

export class GameChoice {
  /** @type {Game} */
  game;
  #worksOut;
  #options;
  #decks;
  #deck;
  #games;
  #onChange;
  #dealAsked = "";

  /**
   * @param {Game[]} games
   * @param {Deck[]} decks
   * @param {import("../shapes.js").FormJson} form
   * @param {() => void} onChange
   */
  constructor(games, decks, form, onChange) {
    this.game = games.find(({ name }) => name === form.game) ?? games[0];
    this.#worksOut = Boolean(form.works_out);
    this.#options = new Set(form.options);
    this.#decks = decks;
    this.#deck = form.deck;
    this.#games = games;
    this.#onChange = onChange;
    byId("deck").addEventListener("change", () => {
      this.#deck = inputById("deck").value;
      this.#changed();
    });
    this.#draw();
  }

  /** Its part of the form. */
  get value() {
    const options = Object.keys(this.game.options).filter((name) => this.#options.has(name));
    return { game: this.game.name, works_out: this.#worksOut, options, deck: this.#usedDeck.name };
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
    const asked = new URLSearchParams({ game, deck, players: `${count}` });
    for (const option of options) asked.append("option", option);
    if (this.#dealAsked === `${asked}`) return;
    this.#dealAsked = `${asked}`;
    const answer = await peek(`/page/setup/deal?${asked}`);
    if (this.#dealAsked !== `${asked}`) return;
    const steps = /** @type {string[]} */ (answer?.steps ?? []);
    const items = steps.map((step) => html`<li>${step}</li>`);
    render(items, byId("deal"));
  }

  get #playableDecks() {
    return this.#decks.filter(({ layout }) => this.game.layouts.includes(layout));
  }

  get #usedDeck() {
    return this.#playableDecks.find(({ name }) => name === this.#deck) ?? this.#playableDecks[0];
  }

  #changed() {
    this.#draw();
    this.#onChange();
  }

  #draw() {
    const [{ title, options }, deck] = [this.game, this.#usedDeck];
    const decks = this.#playableDecks.map((each) => [each.name, deckTitle(each)]);
    const rules = Object.entries(options).map(([option, words]) =>
      checkbox(words, this.#options.has(option), () => {
        if (!this.#options.delete(option)) this.#options.add(option);
        this.#changed();
      }),
    );
    render(this.#tiles(), byId("games"));
    render(optionList(decks, deck.name), byId("deck"));
    render(rules, byId("options"));
    useLayout(deck.layout);
    byId("forget-deck").hidden = deck.built_in;
    const href = rulesAddress({ ...this.value, layout: deck.layout });
    byId("rules-link").setAttribute("href", href);
    byId("edit-rules").setAttribute("href", `/rules-editor${query(this.value)}`);
    byId("edit-rules").hidden = !this.game.has_draw_piles;
    setText("rules-link", tr("The rules of {game}", { game: title }));
  }

  #tiles() {
    const choice = (/** @type {Game} */ game, /** @type {boolean} */ worksOut) =>
      radio("game", this.#worksOut ? worksOut : !worksOut && game === this.game, () => {
        [this.game, this.#worksOut] = [game, worksOut];
        this.#changed();
      });
    const tiles = this.#games.map(
      (game) =>
        html`<label class="tile" title=${game.origin ? tr("From {origin}", { origin: game.origin }) : nothing}>
          ${choice(game, false)} <b>${game.title}</b>
          <small>${tr("{fewest} to {most} players", { fewest: game.players[0], most: game.players[1] })}</small>
        </label>`,
    );
    return html`${tiles}
      <label class="tile with-camera" id="work-out">
        ${choice(this.#games[0], true)} <b>${tr("Work out the game")}</b>
        <small>${tr("From the first cards that are played. Calls wait until it is known.")}</small>
      </label>`;
  }
}
