// The coach on a live table's page: its words beside the picture, and its marks on it.

import { byId, html, render, repeat } from "../scripts/dom.js";
import { tr } from "../scripts/language.js";
import { drawCoachDialog } from "./coach-dialog.js";
import { Hand } from "./hand.js";
import { pointAt } from "./marks.js";
import { Lessons, Prompter } from "./prompter.js";
import { drawSummary } from "./skills.js";

/** @typedef {import("../shapes.js").CoachingJson} Coaching */
/** @typedef {import("../shapes.js").CoachedSeatJson} CoachedSeat */

/**
 * @typedef {object} State The parts of a table's state that the coach goes by.
 * @property {Coaching} [coach]
 * @property {{table: unknown}} [game]
 * @property {{phase: string}} [status]
 * @property {{by_taps: boolean, layout: string}} [terms]
 */

export class Coach {
  /** @type {State} */
  #state = {};
  /** By the name of the learner. @type {Map<string, Prompter>} */
  #prompters = new Map();
  #lessons = new Lessons();
  #tableId;
  #visitor;
  #hand;

  /**
   * @param {number} tableId
   * @param {import("../scripts/shell.js").Visitor} visitor
   */
  constructor(tableId, visitor) {
    this.#tableId = tableId;
    this.#visitor = visitor;
    this.#hand = new Hand(tableId, () => this.#draw());
  }

  /** @param {State} state The whole of it. */
  update(state) {
    this.#state = state;
    this.#draw();
  }

  #draw() {
    const [{ coach, game, status, terms }, visitor] = [this.#state, this.#visitor];
    if (!coach) return;
    const isPlayer = visitor.role === "player";
    const seats = coach.seats.filter((seat) => !isPlayer || seat.name === visitor.player);
    const learners = seats.filter(({ level }) => level);
    const own = isPlayer ? learners[0] : undefined;
    const section = byId("coach");
    section.hidden = !(visitor.role === "referee" ? seats : learners).length;
    section.classList.toggle("idle", !learners.length);
    // A lesson goes where it crowds out neither the camera's picture nor piles that are tapped.
    const beside = byId(terms?.by_taps && !isPlayer ? "coach" : "table");
    if (beside.nextElementSibling !== this.#lessons.element) beside.after(this.#lessons.element);
    drawCoachDialog(this.#tableId, { ...coach, layout: terms?.layout }, seats, visitor.role);
    this.#hand.follow(coach, own, game?.table);
    const advised = learners.map((seat) =>
      seat === own && this.#hand.isEntered ? { ...seat, advice: this.#hand.advice } : seat,
    );
    const shown = this.#prompt(status?.phase === "following" ? advised : [], isPlayer);
    for (const advice of shown) this.#lessons.follow(advice, coach.game_id);
    if (!learners.length || coach.summaries.length) this.#lessons.element.hidden = true;
    const prompts = repeat(
      this.#prompters,
      ([name]) => name,
      ([, prompter]) => prompter.draw(),
    );
    const open = () => /** @type {HTMLDialogElement} */ (byId("coach-dialog")).showModal();
    const bar = html`<div class="coach-bar">
      <div class="prompts" data-idle=${tr("The coach is watching.")}>${prompts}</div>
      <button class="coach-settings" @click=${open}>${tr("Coach")}</button>
    </div>`;
    render([bar, this.#hand.draw(shown[0]?.card)], section);
    render(summaries(coach, learners, terms?.layout, visitor.role !== "viewer"), byId("summaries"));
    pointAt(shown, coach.size);
  }

  /**
   * Speaks to whoever has something to do. If nobody has, one line is enough for all.
   * @param {CoachedSeat[]} learners
   * @param {boolean} isOwnDevice
   */
  #prompt(learners, isOwnDevice) {
    const busy = learners.filter(({ advice }) => advice && !advice.waits);
    const addressed = busy.length ? busy : learners.filter(({ advice }) => advice).slice(0, 1);
    for (const [name, prompter] of this.#prompters) {
      if (addressed.some((seat) => seat.name === name)) continue;
      prompter.give(null, "steps");
      this.#prompters.delete(name);
    }
    return addressed.flatMap(({ name, level, advice }) => {
      const prompter = this.#prompters.get(name) ?? new Prompter(() => this.#draw());
      this.#prompters.set(name, prompter);
      const isForAll = !busy.length && learners.length > 1;
      prompter.give(advice, level ?? "steps", isOwnDevice || isForAll ? "" : name);
      return prompter.shown ?? [];
    });
  }
}

/**
 * @param {Coaching} coach
 * @param {CoachedSeat[]} learners
 * @param {string | undefined} layout
 * @param {boolean} mayDrill
 */
function summaries({ summaries, options }, learners, layout, mayDrill) {
  const theirs = summaries.filter(({ name }) => learners.some((seat) => seat.name === name));
  return theirs.map(({ name, game, ...summary }) => {
    summary.has_mistakes &&= mayDrill;
    return html`<details ?open=${theirs.length === 1}>
      <summary>${tr("How it went for {who}", {who: name})}</summary>
      ${drawSummary(summary, { who: name, game, options, layout })}
    </details>`;
  });
}
