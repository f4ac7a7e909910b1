// The list of players. It follows the piles that the camera finds, until somebody adjusts it.

import { ask, peek } from "../scripts/asking.js";
import { cardFace } from "../scripts/cards.js";
import { byId, html, keyed, live, nothing, onClick, render, setText } from "../scripts/dom.js";
import { nameInput, radio } from "../scripts/forms.js";
import { tr, trp } from "../scripts/language.js";
import { number as inDigits } from "../scripts/words.js";
import { Markers } from "./markers.js";
import { areSamePlaces, emptySeat, placeOnRing, reseated, seatedAt } from "./seating.js";

/** @typedef {import("../shapes.js").FormSeatJson} Seat */
/** @typedef {import("../shapes.js").CheckupJson["seats"][0]} Place */

export class Seats {
  #seats;
  /** @type {Seat | undefined} */
  #dealer;
  #game;
  #isAdjusted;
  #onChange;
  /** @type {import("../shapes.js").CheckupJson | null} */
  #checkup = null;
  #hasSeenPiles = false;
  /** @type {import("../shapes.js").MemberJson[]} */
  #roster = [];
  #markers = new Markers(
    (seat, place) => this.#move(seat, place),
    (seat) => byId(`name-${seat}`).focus(),
  );

  /**
   * @param {import("../shapes.js").FormJson} form
   * @param {import("../shapes.js").OfferedGameJson} game
   * @param {boolean} isFixed For a game under way, whose piles tell little.
   * @param {() => void} onChange
   */
  constructor(form, game, isFixed, onChange) {
    this.#seats = form.seats;
    this.#dealer = form.seats[form.dealer ?? -1];
    this.#game = game;
    this.#isAdjusted = isFixed && form.seats.length > 0;
    this.#onChange = onChange;
    peek("/api/v1/players").then((answer) => {
      this.#roster = answer?.players ?? [];
      this.#offerRoster();
    });
    onClick("draw", () => this.#drawForSeats());
    onClick("add-seat", () => {
      this.#adjust([...this.#seats, emptySeat()]);
      byId(`name-${this.#seats.length - 1}`).focus();
    });
    onClick("find-seats", () => {
      this.#isAdjusted = this.#hasSeenPiles = false;
      this.see(this.#checkup);
      this.#draw();
    });
  }

  get count() {
    return this.#seats.length;
  }

  /**
   * Their part of the form. Seats that nobody has touched are left for the camera to count.
   * @param {boolean} hasCamera
   */
  value(hasCamera) {
    const [seats, game] = [this.#seats, this.#game];
    const isCounted = this.#isAdjusted || (!game.has_draw_piles && seats.length > game.players[0]);
    const isTouched = isCounted || seats.some(({ name, learner }) => name || learner);
    if (hasCamera && !isTouched) return { seats: [], dealer: null };
    const hasPlaces = hasCamera && seats.some(({ place }) => place);
    return {
      seats: seats.map((seat, n) => ({ ...seat, place: hasPlaces ? this.#placeOf(n) : null })),
      dealer: this.#dealerSeat,
    };
  }

  /** How many mean to play, if somebody has said so. */
  get expected() {
    const [fewest, most] = this.#game.players;
    const count = this.#isAdjusted
      ? this.#seats.length
      : this.#seats.filter(({ name }) => name).length;
    return fewest <= count && count <= most ? count : null;
  }

  /** @param {import("../shapes.js").OfferedGameJson} game */
  play(game) {
    const [seats, [fewest, most]] = [this.#seats, game.players];
    if (game.clockwise !== this.#game.clockwise) seats.push(...seats.splice(1).reverse());
    if (game.has_draw_piles !== this.#game.has_draw_piles) seats.forEach((it) => (it.place = null));
    while (seats.length < fewest) seats.push(emptySeat());
    while (seats.length > most && !seats.at(-1)?.name) seats.pop();
    this.#game = game;
    this.#draw();
  }

  /**
   * Piles must be seen twice to be believed, since a hand hides one for a moment.
   * @param {import("../shapes.js").CheckupJson | null} checkup
   */
  see(checkup) {
    const [piles, before] = [checkup?.seats ?? [], this.#checkup?.seats ?? []];
    const isSteady = !this.#hasSeenPiles || areSamePlaces(piles, before);
    const places = this.#seats.map(({ place }) => place);
    const isNews = !this.#hasSeenPiles || !areSamePlaces(piles, places);
    this.#checkup = checkup;
    if (!checkup) this.#hasSeenPiles = false;
    if (piles.length && isSteady && isNews && !this.#isAdjusted) {
      this.#hasSeenPiles = true;
      this.#seats = seatedAt(this.#seats, piles);
      this.#draw();
    } else {
      this.#mark();
    }
  }

  get #dealerSeat() {
    const seat = this.#dealer ? this.#seats.indexOf(this.#dealer) : -1;
    return seat < 0 ? this.#seats.length - 1 : seat;
  }

  /** @param {Seat[]} seats */
  #adjust(seats) {
    [this.#seats, this.#isAdjusted] = [seats, true];
    this.#draw();
  }

  /**
   * @param {number} number
   * @param {Place} place
   */
  #move(number, place) {
    this.#seats.forEach((seat, each) => (seat.place = this.#placeOf(each)));
    this.#seats[number].place = place;
    this.#adjust(this.#seats);
  }

  /** @param {number} number */
  #placeOf(number) {
    const { length } = this.#seats;
    return this.#seats[number].place ?? placeOnRing(number, length, this.#game.clockwise);
  }

  async #drawForSeats() {
    const answer = await ask("/page/setup/draw", { game: this.#game.name, seats: this.#seats });
    if (!answer) return;
    /** @type {{seat: number, card: string}[]} */
    const draw = answer.draw;
    const names = draw.map(
      ({ seat }) => this.#seats[seat].name || tr("Seat {number}", { number: seat + 1 }),
    );
    const hands = draw.map(({ card }, n) => html`<li>${cardFace(card)}<bdi>${names[n]}</bdi></li>`);
    render(hands, byId("drawn-cards"));
    const way = this.#game.clockwise
      ? tr("Sit in this order, clockwise.")
      : tr("Sit in this order, anticlockwise.");
    setText("drawn-words", `${way} ${tr("{name} drew highest, and deals.", { name: names[0] })}`);
    /** @type {HTMLDialogElement} */ (byId("drawn")).showModal();
    const order = draw.map(({ seat }) => seat);
    this.#seats = reseated(this.#seats, order);
    this.#dealer = this.#seats[0];
    this.#draw();
  }

  #draw() {
    const rows = this.#seats.map((seat, number) => this.#row(seat, number));
    render(rows, byId("seats"));
    this.#offerRoster();
    byId("add-seat").toggleAttribute("disabled", this.#seats.length >= this.#game.players[1]);
    this.#mark();
    this.#onChange();
  }

  /** A name's field offers the saved players who have no seat yet. */
  #offerRoster() {
    const free = this.#roster.filter(({ name }) => !this.#seats.some((seat) => seat.name === name));
    const options = free.map(({ name }) => html`<option value=${name}></option>`);
    render(options, byId("saved-players"));
  }

  #mark() {
    const checkup = this.#checkup;
    const hasPlaces = this.#seats.some(({ place }) => place);
    const markers = this.#seats.map(({ name, place }, number) => {
      return { name, place: this.#placeOf(number), isGuess: !place };
    });
    const isShown = checkup && (hasPlaces || !this.#game.has_draw_piles);
    this.#markers.show(isShown ? markers : [], checkup?.size ?? [1, 1]);
    byId("find-seats").hidden = !(this.#isAdjusted && checkup?.seats.length);
    const hints = [
      this.#game.clockwise
        ? tr("In order of play, clockwise. Names are optional.")
        : tr("In order of play, anticlockwise. Names are optional."),
    ];
    if (isShown && hasPlaces) hints.push(tr("The numbers are those on the picture."));
    else if (isShown) hints.push(tr("Drag each number on the picture to where that player sits."));
    else if (checkup) hints.push(tr("Juse finds the seats once the cards are dealt."));
    setText("seats-hint", hints.join(" "));
  }

  /**
   * @param {Seat} seat
   * @param {number} number
   */
  #row(seat, number) {
    const [seats, dealer, which] = [this.#seats, this.#dealerSeat, { number: number + 1 }];
    const first = (dealer + this.#game.seats_to_first[seats.length]) % seats.length;
    const above = (number || seats.length) - 1;
    const name = nameInput(live(seat.name), {
      id: `name-${number}`,
      label: tr("Name at seat {number}", which),
      placeholder: `P${number + 1}`,
      list: "saved-players",
      onInput: ({ target }) => ((seat.name = target.value), this.#draw()),
    });
    const starts =
      number === first ? html`<small>${trp("this player moves first", "starts")}</small>` : nothing;
    const onKey = (/** @type {KeyboardEvent} */ event) => {
      if (event.key !== "Enter") return;
      event.preventDefault(); // It would start the game.
      (document.getElementById(`name-${number + 1}`) ?? byId("start")).focus();
    };
    const deal = () => ((this.#dealer = seat), this.#draw());
    const learn = () => (seat.learner = !seat.learner);
    const leave = () => {
      this.#adjust(seats.filter((each) => each !== seat));
      byId("add-seat").focus();
    };
    const remove = html`<button
      type="button"
      aria-label=${tr("Remove seat {number}", which)}
      title=${tr("Remove")}
      ?disabled=${seats.length <= this.#game.players[0]}
      @click=${leave}
    >
      ✕
    </button>`;
    // A row is a seat, and keeps the focus. Removing is meant for a person, who may be moved.
    return html`<li>
      <span class="number">${inDigits(number + 1)}</span>
      <span class="name" @keydown=${onKey}>${name}${starts}</span>
      <label class="option">${radio("dealer", number === dealer, deal)}${trp("this player is the dealer", "Deals")}</label>
      <label class="option" title=${tr("Never hurried, and called gently")}>
        <input type="checkbox" .checked=${live(seat.learner)} @change=${learn} />${tr("Learner")}
      </label>
      <button
        type="button"
        aria-label=${tr("Swap seat {number} with seat {other}", { ...which, other: above + 1 })}
        title=${tr("Move up")}
        @click=${() => this.#swap(number, above)}
      >
        ↑
      </button>
      ${keyed(seat, remove)}
    </li>`;
  }

  /**
   * @param {number} one
   * @param {number} other
   */
  #swap(one, other) {
    const order = this.#seats.map((_, n) => (n === one ? other : n === other ? one : n));
    this.#seats = reseated(this.#seats, order);
    this.#draw();
  }
}
