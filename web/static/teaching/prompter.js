// Gives one learner's advice: at once, or when they ask or hesitate, as their level has it.

import { notify } from "../scripts/asking.js";
import { inWords, withChips } from "../scripts/cards.js";
import { button, html, redraw } from "../scripts/dom.js";
import { input } from "../scripts/forms.js";
import { hush, speak } from "../scripts/speech.js";
import { drawFigures } from "./figures.js";

/** @typedef {import("./shapes.js").Advice} Advice */
/** @typedef {import("./shapes.js").Level} Level */

const HESITATION_MS = 8000; // About three times as long as a practised player takes.
const ALOUD = "coach speaks";

/** @type {Record<Level, string>} */
export const LEVELS = {
  steps: "Show every step",
  hints: "Hint if I ask or hesitate",
  mistakes: "Only explain mistakes",
};

export class Prompter {
  element = html("div", { class: "prompt", role: "status" });
  /** The advice that is on show, if any is. @type {Advice | null} */
  shown = null;
  #onReveal;
  #key = "";
  #timer = 0;

  /** @param {() => void} onReveal For when a hint that was held back is given. */
  constructor(onReveal) {
    this.#onReveal = onReveal;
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
    const who = name && html("bdi", { class: "addressee" }, name);
    const tell = (/** @type {Advice} */ told) => {
      clearTimeout(this.#timer);
      this.shown = told;
      const doubt = "Some pile cannot be read, so check it yourself.";
      redraw(
        this.element,
        html("p", { class: told.waits ? "waits" : "" }, who, ...withChips(told.says)),
        told.is_unsure && html("small", {}, doubt),
      );
      if (!told.waits) sayAloud(`${name && `${name}. `}${inWords(told.says)}`);
    };
    if (!advice || level === "mistakes" || (advice.waits && level !== "steps")) {
      redraw(this.element);
    } else if (level === "steps" && !advice.is_mastered) {
      tell(advice);
    } else {
      const reveal = () => {
        tell(advice);
        this.#onReveal();
      };
      redraw(this.element, html("p", {}, who, "Your move."), button({}, reveal, "Hint"));
      this.#timer = setTimeout(reveal, HESITATION_MS);
    }
  }
}

/** Brings in each rule the first time that it matters in a game. */
export class Lessons {
  element = html("aside", { class: "new-rule", "aria-label": "A new rule", hidden: "" });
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
    const done = button({}, () => (this.element.hidden = true), "Got it");
    redraw(
      this.element,
      html("header", {}, html("h3", {}, `New rule: ${rule.title}`), done),
      html("p", {}, rule.text),
      drawFigures(rule),
    );
    this.element.hidden = false;
  }
}

/** @param {string} text */
export function sayAloud(text) {
  if (localStorage.getItem(ALOUD)) speak(text);
}

/** A checkbox that has this device read advice aloud. */
export function aloudSwitch() {
  const box = input({ type: "checkbox" }, Boolean(localStorage.getItem(ALOUD)));
  box.addEventListener("change", () => {
    if (box.checked && !speak("I will read the hints aloud.")) {
      box.checked = false;
      notify("This device has no English voice of its own, so the coach cannot speak.");
    }
    if (!box.checked) hush();
    localStorage.setItem(ALOUD, box.checked ? "yes" : "");
  });
  return html("label", { class: "option" }, box, "Read aloud");
}

/**
 * @param {Record<string, string>} levels
 * @param {string} current
 * @param {string} label
 * @param {(level: string) => unknown} onChange
 */
export function levelMenu(levels, current, label, onChange) {
  const options = Object.entries(levels).map(([value, words]) => html("option", { value }, words));
  const menu = /** @type {HTMLSelectElement} */ (
    html("select", { "aria-label": label, "data-key": label }, ...options)
  );
  menu.value = current;
  menu.addEventListener("change", () => onChange(menu.value));
  return menu;
}
