// A game against bots. The service judges every move; this page shows it, and sets the pace.

import { ask } from "../scripts/asking.js";
import { inWords, useLayout, withChips } from "../scripts/cards.js";
import { byId, html, nothing, onClick, render, setText } from "../scripts/dom.js";
import { select } from "../scripts/forms.js";
import { tr } from "../scripts/language.js";
import { chosen, query, rulesAddress } from "./choice.js";
import { PracticeTable } from "./practice-table.js";
import { LEVELS, Lessons, Prompter, aloudSwitch, sayAloud } from "./prompter.js";
import { drawSummary } from "./skills.js";

/** @typedef {import("../shapes.js").MoveJson["words"]} Phrase */

/**
 * @typedef {object} State
 * @property {number} number How many events there have been.
 * @property {string} game
 * @property {string[]} options
 * @property {string} layout
 * @property {string} call
 * @property {string} aim
 * @property {import("../scripts/position.js").Position} table The learner has the first seat.
 * @property {string[] | null} hand
 * @property {Phrase[]} moves
 * @property {import("../shapes.js").TapsJson} taps
 * @property {boolean} may_pass
 * @property {import("../shapes.js").AdviceJson} advice
 * @property {string | null} look_again A bot whose foul the coach would point towards.
 * @property {Ruling | null} ruling
 * @property {(import("../shapes.js").LessonSummaryJson & {result: string, terms: object}) | null} ending
 */

/**
 * @typedef {object} Ruling
 * @property {"slipped" | "caught" | "missed" | "nothing-wrong" | "paid" | "settled"} finding
 * @property {string} heading
 * @property {{kind: string, why: Phrase, right_play: Phrase, penalty: string} | null} foul
 */

// Milliseconds for which each card that a bot draws or plays is left to be looked at.
const PACES = { 2200: tr("Slow bots"), 1100: tr("Steady bots"), 300: tr("Quick bots") };

const choice = chosen();
const id = Number(new URLSearchParams(location.search).get("id"));
const path = `/page/practice/${id}${query(choice)}`;
const [prompter, lessons] = [new Prompter(draw), new Lessons()];
const table = new PracticeTable(act);
const settings = {
  level: /** @type {NonNullable<import("../shapes.js").CoachedSeatJson["level"]>} */ (
    localStorage.getItem("level") ?? "steps"
  ),
  pace: localStorage.getItem("pace") ?? "1100",
};
/** @type {State | null} */
let state = null;
/** The bots wait while there is something to read. */
let isHeld = false;
let timer = 0;
/** @type {Promise<unknown>} */
let underway = Promise.resolve();

/**
 * @param {string} name
 * @param {object} [details]
 */
function act(name, details = {}) {
  const body = { act: name, number: state?.number, ...details };
  clearTimeout(timer);
  underway = underway.then(async () => {
    const answer = await ask(path, body);
    if (answer) return take(answer);
    isHeld = true;
    draw();
  });
}

/** @param {State} next */
function take(next) {
  // An act that came twice has changed nothing, so the answer to the first stays on show.
  const isRepeat =
    next.number === state?.number && (next.ruling?.finding ?? "settled") === "settled";
  if (isRepeat) next.ruling = state?.ruling ?? next.ruling;
  state = next;
  Object.assign(choice, { game: next.game, options: next.options });
  useLayout(next.layout);
  byId("back").setAttribute("href", `/learn${query(choice)}`);
  const { ruling, look_again, table: position } = next;
  const isPointedOut = Boolean(look_again) && settings.level === "steps";
  isHeld = isPointedOut || Boolean(ruling && position.to_move !== 0 && !next.ending);
  const foul = ruling?.foul;
  if (ruling && !isRepeat) sayAloud(`${ruling.heading} ${foul ? inWords(foul.why) : ""}`);
  draw();
  goOn();
}

function goOn() {
  clearTimeout(timer);
  if (isHeld || !state?.table.to_move) return;
  timer = setTimeout(() => act("next"), Number(settings.pace));
}

function draw() {
  if (!state) return;
  const { advice, ending, number, may_pass } = state;
  const isPointedOut = isHeld && state.look_again && !state.ruling;
  const isQuiet = ending || isHeld;
  prompter.give(isQuiet ? null : advice, settings.level, "", advice.waits ? 0 : number);
  lessons.follow(prompter.shown, id);
  if (ending) lessons.element.hidden = true;
  const said = ending ? drawEnding(ending) : isPointedOut ? lookAgain(state) : drawRuling(state);
  render(said, byId("ruling"));
  render(prompter.draw(), byId("prompt"));
  byId("ruling").dataset.finding = state.ruling?.finding ?? "";
  setText("how", table.draw(state, prompter.shown));
  render(state.moves.map((move) => html`<li>${withChips(move)}</li>`).reverse(), byId("moves"));
  setText("call", state.call);
  setText("aim", state.aim);
  byId("call").hidden = Boolean(ending);
  byId("call").classList.toggle("urged", Boolean(isPointedOut));
  byId("pass").hidden = !may_pass;
  byId("carry-on").hidden = !isHeld || Boolean(ending);
  byId("rules").setAttribute("href", rulesAddress(choice));
}

/** @param {State} state */
function lookAgain({ look_again, call, moves }) {
  const asks = tr("Did {who} break a rule? If so, tap “{call}”", { who: look_again ?? "", call });
  return html`<h2>${tr("Look again.")}</h2>
    <p>${withChips(moves.at(-1) ?? [])} ${asks}</p>`;
}

/** @param {State} state */
function drawRuling({ ruling }) {
  if (!ruling) return nothing;
  const { heading, foul } = ruling;
  if (!foul) return html`<p>${heading}</p>`;
  const href = rulesAddress(choice, foul.kind);
  const isAdvised = ruling.finding === "slipped" && prompter.shown?.lit.length;
  return html`<h2>${heading}</h2>
    <p>${withChips(foul.why)} ${isAdvised ? nothing : withChips(foul.right_play)}</p>
    <p class="hint">${foul.penalty} <a href=${href} target="_blank">${tr("See the rule")}</a></p>`;
}

/** @param {NonNullable<State["ending"]>} ending */
function drawEnding(ending) {
  const again = async () => {
    const begun = await ask(`/page/practice${query(choice)}`, ending.terms);
    if (begun) location.assign(`/learn/practice${query(choice, begun)}`);
  };
  return html`<h2>${ending.result}</h2>
    ${drawSummary(ending, choice)} <button class="primary" @click=${again}>${tr("Play again")}</button>`;
}

/**
 * @param {keyof typeof settings} name
 * @param {string} label
 * @param {Record<string, string>} values Each with its words.
 */
function setting(name, label, values) {
  /** @type {import("../scripts/forms.js").OnChange} */
  const onChange = ({ target }) => {
    Object.assign(settings, { [name]: target.value });
    localStorage.setItem(name, target.value);
    draw();
    goOn();
  };
  return select(Object.entries(values), settings[name], { label, onChange });
}

const menus = [setting("level", tr("How much help"), LEVELS), setting("pace", tr("Pace"), PACES)];
render([menus, aloudSwitch()], byId("settings"));
onClick("call", () => act("call"));
onClick("pass", () => act("next"));
onClick("carry-on", () => {
  isHeld = false;
  if (state) state.ruling = null;
  draw();
  goOn();
});

const opening = await ask(path, undefined, { problem: byId("ruling") });
if (opening) take(opening);
