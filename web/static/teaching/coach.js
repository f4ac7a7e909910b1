// The coach on a live table's page: its words beside the picture, and its marks on it.

import { button, byId, html, loadStyle, redraw } from "../scripts/dom.js";
import { visiting } from "../scripts/shell.js";
import { CoachDialog } from "./coach-dialog.js";
import { Hand } from "./hand.js";
import { pointAt } from "./marks.js";
import { Lessons, Prompter } from "./prompter.js";
import { drawSummary } from "./skills.js";

/** @typedef {import("./shapes.js").Coaching} Coaching */
/** @typedef {import("./shapes.js").CoachedSeat} CoachedSeat */

/**
 * @typedef {object} State The parts of a table's state that the coach goes by.
 * @property {Coaching} [coach]
 * @property {{table: unknown}} [game]
 * @property {{phase: string}} [status]
 * @property {{by_taps: boolean}} [terms]
 */

loadStyle("teaching/coach.css");

/** @param {number} tableId */
export function mountCoach(tableId) {
  return new Coach(tableId);
}

class Coach {
  /** @type {State} */
  #state = {};
  /** @type {import("../scripts/shell.js").Visitor | null} */
  #visitor = null;
  /** @type {Map<string, Prompter>} */
  #prompters = new Map();
  #prompts = html("div", { class: "prompts" });
  #summaries = html("div", { class: "panel summaries" });
  #summed = "";
  #lessons = new Lessons();
  #dialog;
  #hand;

  /** @param {number} tableId */
  constructor(tableId) {
    this.#dialog = new CoachDialog(tableId);
    this.#hand = new Hand(tableId, () => this.#draw());
    const open = button({ class: "coach-settings" }, () => this.#dialog.open(), "Coach");
    const bar = html("div", { class: "coach-bar" }, this.#prompts, open);
    byId("coach").append(bar, this.#hand.element);
    byId("table").before(this.#summaries);
    visiting.then((visitor) => {
      this.#visitor = visitor;
      this.#draw();
    });
  }

  /** @param {State} state The whole of it. */
  update(state) {
    this.#state = state;
    this.#draw();
  }

  #draw() {
    const [{ coach, game, status, terms }, visitor] = [this.#state, this.#visitor];
    if (!coach || !visitor) return;
    const isPlayer = visitor.role === "player";
    const seats = coach.seats.filter((seat) => !isPlayer || seat.link_seat === visitor.seat);
    const learners = seats.filter(({ level }) => level);
    const own = isPlayer ? learners[0] : undefined;
    const section = byId("coach");
    section.hidden = !(visitor.role === "referee" ? seats : learners).length;
    section.classList.toggle("idle", !learners.length);
    // A lesson goes where it crowds out neither the camera's picture nor piles that are tapped.
    const beside = byId(terms?.by_taps && !isPlayer ? "coach" : "table");
    if (beside.nextElementSibling !== this.#lessons.element) beside.after(this.#lessons.element);
    this.#dialog.follow(coach, seats, visitor.role);
    this.#hand.follow(coach, own, game?.table);
    const advised = learners.map((seat) =>
      seat === own && this.#hand.isEntered ? { ...seat, advice: this.#hand.advice } : seat,
    );
    const shown = this.#prompt(status?.phase === "following" ? advised : [], isPlayer);
    for (const advice of shown) this.#lessons.follow(advice, coach.game_id);
    if (!learners.length || coach.summaries.length) this.#lessons.element.hidden = true;
    this.#hand.light(shown[0]?.card ?? null);
    pointAt(shown, coach.size);
    this.#sumUp(coach, learners);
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
      prompter.element.remove();
      this.#prompters.delete(name);
    }
    return addressed.flatMap(({ name, level, advice }) => {
      const prompter = this.#prompters.get(name) ?? new Prompter(() => this.#draw());
      if (!this.#prompters.has(name)) this.#prompts.append(prompter.element);
      this.#prompters.set(name, prompter);
      const isForAll = !busy.length && learners.length > 1;
      prompter.give(advice, level ?? "steps", isOwnDevice || isForAll ? "" : name);
      return prompter.shown ?? [];
    });
  }

  /**
   * @param {Coaching} coach
   * @param {CoachedSeat[]} learners
   */
  #sumUp({ summaries, options }, learners) {
    const theirs = summaries.filter(({ name }) => learners.some((seat) => seat.name === name));
    if (JSON.stringify(theirs) === this.#summed) return;
    this.#summed = JSON.stringify(theirs);
    const panels = theirs.map((summary) =>
      html(
        "details",
        theirs.length === 1 ? { open: "" } : {},
        html("summary", {}, "How it went for ", html("bdi", {}, summary.name)),
        drawSummary(summary, { who: summary.name, game: summary.game, options }),
      ),
    );
    redraw(this.#summaries, ...panels);
  }
}
