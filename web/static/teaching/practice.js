// A game against bots. The service judges every move; this page shows it, and sets the pace.

import { ask } from "../scripts/asking.js";
import { inWords, withChips } from "../scripts/cards.js";
import { button, byId, html, onClick, redraw, setText } from "../scripts/dom.js";
import { chosen, query, rulesAddress } from "./choice.js";
import { PracticeTable } from "./practice-table.js";
import { LEVELS, Lessons, Prompter, aloudSwitch, levelMenu, sayAloud } from "./prompter.js";
import { drawSummary } from "./skills.js";

/** @typedef {import("./shapes.js").Phrase} Phrase */

/**
 * @typedef {object} State
 * @property {number} number How many events there have been.
 * @property {string} game
 * @property {string[]} options
 * @property {string} call
 * @property {string} aim
 * @property {import("../scripts/position.js").Position} table The learner has the first seat.
 * @property {string[] | null} hand
 * @property {Phrase[]} moves
 * @property {boolean} may_pass
 * @property {import("./shapes.js").Advice} advice
 * @property {string | null} look_again A bot whose foul the coach would point towards.
 * @property {Ruling | null} ruling
 * @property {(import("./shapes.js").Summary & {result: string, terms: object}) | null} ending
 */

/**
 * @typedef {object} Ruling
 * @property {"slipped" | "caught" | "missed" | "nothing-wrong"} finding
 * @property {string} heading
 * @property {{kind: string, why: Phrase, right_play: Phrase, penalty: string} | null} foul
 */

// Milliseconds for which each card that a bot draws or plays is left to be looked at.
const PACES = { 2200: "Slow bots", 1100: "Steady bots", 300: "Quick bots" };

const choice = chosen();
const id = Number(new URLSearchParams(location.search).get("id"));
const path = `/page/practice/${id}${query(choice)}`;
const [prompter, lessons] = [new Prompter(draw), new Lessons()];
const table = new PracticeTable(act);
const settings = {
  level: /** @type {import("./shapes.js").Level} */ (localStorage.getItem("level") ?? "steps"),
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
  state = next;
  const { ruling, look_again, table: position } = next;
  const isPointedOut = Boolean(look_again) && settings.level === "steps";
  isHeld = isPointedOut || Boolean(ruling && position.to_move !== 0 && !next.ending);
  const foul = ruling?.foul;
  if (ruling) sayAloud(`${ruling.heading} ${foul ? inWords(foul.why) : ""}`);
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
  redraw(byId("ruling"), ...said);
  byId("ruling").dataset.finding = state.ruling?.finding ?? "";
  setText("how", table.draw(state, prompter.shown));
  redraw(byId("moves"), ...state.moves.map((move) => html("li", {}, ...withChips(move))).reverse());
  setText("call", state.call);
  setText("aim", state.aim);
  byId("call").hidden = Boolean(ending);
  byId("call").classList.toggle("urged", Boolean(isPointedOut));
  byId("pass").hidden = !may_pass;
  byId("carry-on").hidden = !isHeld || Boolean(ending);
  byId("rules").setAttribute("href", rulesAddress(state));
}

/** @param {State} state */
function lookAgain({ look_again, call, moves }) {
  const words = `Did ${look_again} break a rule? If so, tap “${call}”`;
  return [
    html("h2", {}, "Look again."),
    html("p", {}, ...withChips(moves.at(-1) ?? []), " ", words),
  ];
}

/** @param {State} state */
function drawRuling({ ruling, game, options }) {
  if (!ruling) return [];
  const { heading, foul } = ruling;
  if (!foul) return [html("p", {}, heading)];
  const href = rulesAddress({ game, options }, foul.kind);
  const link = html("a", { href, target: "_blank" }, "See the rule");
  const isAdvised = ruling.finding === "slipped" && prompter.shown?.lit.length;
  return [
    html("h2", {}, heading),
    html("p", {}, ...withChips(foul.why), " ", ...withChips(isAdvised ? [] : foul.right_play)),
    html("p", { class: "hint" }, foul.penalty, " ", link),
  ];
}

/** @param {NonNullable<State["ending"]>} ending */
function drawEnding(ending) {
  const again = async () => {
    const begun = await ask(`/page/practice${query(choice)}`, ending.terms);
    if (begun) location.assign(`/learn/practice${query(choice, begun)}`);
  };
  return [
    html("h2", {}, ending.result),
    drawSummary(ending, choice),
    button({ class: "primary" }, again, "Play again"),
  ];
}

/**
 * @param {keyof typeof settings} name
 * @param {string} value
 */
function remember(name, value) {
  Object.assign(settings, { [name]: value });
  localStorage.setItem(name, value);
  draw();
  goOn();
}

byId("prompt").append(prompter.element);
byId("lessons").append(lessons.element);
byId("back").setAttribute("href", `/learn${query(choice)}`);
byId("settings").append(
  levelMenu(LEVELS, settings.level, "How much help", (level) => remember("level", level)),
  levelMenu(PACES, settings.pace, "Pace", (pace) => remember("pace", pace)),
  aloudSwitch(),
);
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
else byId("call").hidden = true;
