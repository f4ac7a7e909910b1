// Gives one learner's advice: at once, or when they ask or hesitate, as their level has it.

import { notify } from "../scripts/asking.js";
import { inWords, withChips } from "../scripts/cards.js";
import { byId, html, nothing, render } from "../scripts/dom.js";
import { checkbox } from "../scripts/forms.js";
import { tr } from "../scripts/language.js";
import { hush, speak } from "../scripts/speech.js";
import { drawFigures } from "./figures.js";

/** @typedef {import("../shapes.js").AdviceJson} Advice */
/** @typedef {NonNullable<import("../shapes.js").CoachedSeatJson["level"]>} Level */

const HESITATION_MS = 8000; // About three times as long as a practised player takes.
const ALOUD = "coach speaks";

/** @type {Record<Level, string>} */
export const LEVELS = {
  steps: tr("Show every step"),
  hints: tr("Hint if I ask or hesitate"),
  mistakes: tr("Only explain mistakes"),
};

export class Prompter {
  /** The advice that is on show, if any is. @type {Advice | null} */
  shown = null;
  /** @type {import("../scripts/dom.js").Content} */
  #words = nothing;
  #onReveal;
  #key = "";
  #timer = 0;

  /** @param {() => void} onReveal For when a hint that was held back is given. */
  constructor(onReveal) {
    this.#onReveal = onReveal;
  }

  draw() {
    return html`<div class="prompt" role="status">${this.#words}</div>`;
  }

  /**
   * @param {Advice | null} advice
   * @param {Level} level
   * @param {string} name Whom to address, where several share the screen.
   * @param {number} moment The same words at another moment are new advice.
   */
  give(advice, level, name = "", moment = 0) {
    const key = JSON.stringify([advice?.says, advice?.is_unsure, level, name, moment]);
    if (key === this.#key) {
      this.shown &&= advice; // The piles may have shifted in the picture.
      return;
    }
    [this.#key, this.shown] = [key, null];
    clearTimeout(this.#timer);
    const who = name ? html`<bdi class="addressee">${name}</bdi>` : nothing;
    const tell = (/** @type {Advice} */ told) => {
      clearTimeout(this.#timer);
      this.shown = told;
      const doubt = tr("Some pile cannot be read, so check it yourself.");
      this.#words = [
        html`<p class=${told.waits ? "waits" : ""}>${who}${withChips(told.says)}</p>`,
        told.is_unsure ? html`<small>${doubt}</small>` : nothing,
      ];
      if (!told.waits) sayAloud(`${name && `${name}. `}${inWords(told.says)}`);
    };
    if (!advice || level === "mistakes" || (advice.waits && level !== "steps")) {
      this.#words = nothing;
    } else if (level === "steps" && !advice.is_mastered) {
      tell(advice);
    } else {
      const reveal = () => {
        tell(advice);
        this.#onReveal();
      };
      this.#words = [html`<p>${who}${tr("Your move.")}</p>`, html`<button @click=${reveal}>${tr("Hint")}</button>`];
      this.#timer = setTimeout(reveal, HESITATION_MS);
    }
  }
}

/** Brings in each rule the first time that it matters in a game, in the page's `#new-rule`. */
export class Lessons {
  element = byId("new-rule");
  #met = new Set();
  #kind = "";

  /**
   * @param {Advice | null} advice
   * @param {number} game
   */
  follow(advice, game) {
    const rule = advice?.lesson;
    // Beside advice on a card, the lesson of another rule would seem to be its reason.
    if (advice?.card && advice.rule !== this.#kind) this.element.hidden = true;
    if (!rule || this.#met.has(`${game} ${rule.kind}`)) return;
    this.#met.add(`${game} ${rule.kind}`);
    this.#kind = rule.kind;
    const lesson = html`<header>
        <h3>${tr("New rule: {rule}", {rule: rule.title})}</h3>
        <button @click=${() => (this.element.hidden = true)}>${tr("Got it")}</button>
      </header>
      <p>${rule.text}</p>
      ${drawFigures(rule)}`;
    render(lesson, this.element);
    this.element.hidden = false;
  }
}

/** @param {string} text */
export function sayAloud(text) {
  if (localStorage.getItem(ALOUD)) speak(text);
}

/** A checkbox that has this device read advice aloud. */
export function aloudSwitch() {
  return checkbox(tr("Read aloud"), Boolean(localStorage.getItem(ALOUD)), ({ target: box }) => {
    if (box.checked && !speak(tr("I will read the hints aloud."))) {
      box.checked = false;
      notify(tr("This device has no voice of its own for this language, so the coach cannot speak."));
    }
    if (!box.checked) hush();
    localStorage.setItem(ALOUD, box.checked ? "yes" : "");
  });
}
