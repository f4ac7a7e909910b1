// Keeps the video and the moves in step. Step -1 is the deal.

/** @typedef {import("../shapes.js").ReviewJson} Review */

const STEP_SECONDS = 1.5; // What a step lasts where there is no video.
// Into a frame: a seek to its very start can round down to the frame before.
const NUDGE_SECONDS = 0.005;
const TICK_MS = 50;

export class Replay {
  index = -1;
  time = 0;
  speed = 1;
  playing = false;
  /** @type {number[]} The second at which each step's card is seen. It never runs backwards. */
  #cues = [];
  /** @type {import("../shapes.js").StretchJson | undefined} */
  #stretch;
  #waited = 0;
  #ticker = 0;

  /**
   * @param {HTMLVideoElement} film
   * @param {Review} review
   * @param {() => void} onChange
   */
  constructor(film, review, onChange) {
    this.film = film;
    this.review = review;
    this.onChange = onChange;
    this.load(review);
  }

  /** @param {Review} review */
  load(review) {
    let latest = review.footage[0]?.start ?? 0;
    this.review = review;
    this.#cues = review.steps.map(({ seen_at }) => (latest = Math.max(latest, seen_at ?? 0)));
  }

  get hasFilm() {
    return Boolean(this.#stretch);
  }

  /** @param {number} index */
  goTo(index) {
    const { steps, footage } = this.review;
    this.index = Math.max(-1, Math.min(steps.length - 1, index));
    this.#waited = 0;
    const own = steps[this.index]?.seen_at ?? this.#cues[this.index];
    this.#show(own ?? footage[0]?.start ?? 0);
  }

  /** @param {number} time */
  seek(time) {
    this.index = this.#indexAt(time);
    this.#show(time);
  }

  /** @param {boolean} playing */
  play(playing) {
    const isAtEnd =
      this.index === this.review.steps.length - 1 && (!this.hasFilm || this.film.ended);
    if (playing && isAtEnd) this.goTo(-1);
    this.playing = playing;
    clearInterval(this.#ticker);
    if (playing) this.#ticker = setInterval(() => this.#tick(), TICK_MS);
    this.#roll();
    this.onChange();
  }

  /** @param {number} speed */
  setSpeed(speed) {
    this.speed = this.film.playbackRate = this.film.defaultPlaybackRate = speed;
    this.onChange();
  }

  /** @param {number} time */
  #indexAt(time) {
    const next = this.#cues.findIndex((cue) => cue > time + NUDGE_SECONDS);
    return (next < 0 ? this.#cues.length : next) - 1;
  }

  /** @param {number} time */
  #show(time) {
    const stretch = this.review.footage.findLast(({ start, end }) => start <= time && time <= end);
    if (stretch && stretch.url !== this.film.getAttribute("src")) this.film.src = stretch.url;
    if (stretch) this.film.currentTime = time - stretch.start + NUDGE_SECONDS;
    [this.time, this.#stretch] = [time, stretch];
    this.#roll();
    this.onChange();
  }

  #roll() {
    // A play that a pause or a seek overtakes is refused, which is no fault.
    if (this.playing && this.#stretch) this.film.play().catch(() => {});
    else this.film.pause();
  }

  #tick() {
    const stretch = this.#stretch;
    if (stretch && !this.film.ended && !this.film.error) {
      if (this.film.seeking || !this.film.readyState) return;
      this.time = stretch.start + this.film.currentTime;
      this.index = Math.max(this.index, this.#indexAt(this.time));
      return this.onChange();
    }
    const next = this.review.footage.find(({ start }) => start > (stretch?.start ?? this.time));
    if (next && next.start <= (this.#cues[this.index + 1] ?? Infinity))
      return this.seek(next.start);
    if (this.index === this.review.steps.length - 1) return this.play(false);
    this.#waited += (this.speed * TICK_MS) / 1000;
    if (this.#waited >= STEP_SECONDS) this.goTo(this.index + 1);
  }
}
