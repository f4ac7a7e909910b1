// Chooses who is coached and how much, and sends a learner's hints to their phone.

import { showJoinLink } from "../access/join.js";
import { ask } from "../scripts/asking.js";
import { button, html, redraw } from "../scripts/dom.js";
import { input } from "../scripts/forms.js";
import { rulesAddress } from "./choice.js";
import { LEVELS, aloudSwitch, levelMenu } from "./prompter.js";

/** @typedef {import("./shapes.js").Coaching} Coaching */
/** @typedef {import("./shapes.js").CoachedSeat} CoachedSeat */

export class CoachDialog {
  #dialog = /** @type {HTMLDialogElement} */ (
    html("dialog", { class: "sheet coach-dialog", "aria-label": "Coach" })
  );
  #tableId;
  #drawn = "";

  /** @param {number} tableId */
  constructor(tableId) {
    this.#tableId = tableId;
    document.body.append(this.#dialog);
  }

  open() {
    this.#dialog.showModal();
  }

  /**
   * @param {Coaching} coach
   * @param {CoachedSeat[]} seats Those that the visitor is concerned with.
   * @param {string} role
   */
  follow(coach, seats, role) {
    const levels = seats.map(({ name, level }) => [name, level]);
    const key = JSON.stringify([levels, coach.penalty, coach.game, coach.options]);
    if (key === this.#drawn) return;
    this.#drawn = key;
    const isReferee = role === "referee";
    const about = "A learner is told what to do, is never hurried, and is corrected gently.";
    const secret = "Each learner enters their hand on their own phone, where nobody else sees it.";
    const rules = { class: "button", href: rulesAddress(coach), target: "_blank" };
    redraw(
      this.#dialog,
      html("h2", {}, "Coach"),
      isReferee && html("p", { class: "hint" }, about, coach.hand_size ? ` ${secret}` : ""),
      ...(role === "viewer" ? [] : seats.map((seat) => this.#row(seat, isReferee))),
      isReferee && this.#penalty(coach.penalty),
      aloudSwitch(),
      html(
        "div",
        { class: "choices" },
        html("a", rules, "The rules"),
        button({ class: "primary" }, () => this.#dialog.close(), "Done"),
      ),
    );
  }

  /**
   * @param {CoachedSeat} seat
   * @param {boolean} isReferee
   */
  #row({ name, level, link_seat: seat }, isReferee) {
    const levels = isReferee ? { off: "No coach", ...LEVELS } : LEVELS;
    const set = (/** @type {string} */ level) => this.#post("level", { name, level });
    const title = `Hints on ${name}'s phone`;
    const join = () => showJoinLink({ role: "player", table: this.#tableId, seat, title });
    return html(
      "div",
      { class: "coached-seat" },
      html("bdi", {}, name),
      levelMenu(levels, level ?? "off", `Help for ${name}`, set),
      isReferee && level && seat !== null && button({ "aria-label": title }, join, "On a phone"),
    );
  }

  /** @param {boolean} isOn */
  #penalty(isOn) {
    const box = input({ type: "checkbox", "data-key": "penalty" }, isOn);
    box.addEventListener("change", () => this.#post("penalty", { penalty: box.checked }));
    return html("label", { class: "option" }, box, "Learners pay the penalty for a slip");
  }

  /**
   * @param {string} what
   * @param {object} body
   */
  #post(what, body) {
    return ask(`/page/tables/${this.#tableId}/coach/${what}`, body);
  }
}
