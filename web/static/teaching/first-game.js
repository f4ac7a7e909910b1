// Leads a table of beginners from a closed pack to their first turn, where the coach takes over.

import { ask } from "../scripts/asking.js";
import { useLayout } from "../scripts/cards.js";
import { byId, html, keyed, onClick, render, setText } from "../scripts/dom.js";
import { tr, trp } from "../scripts/language.js";
import { mayEnd } from "../cameras/ending.js";
import { CameraCheck } from "./camera-check.js";
import { chosen, query } from "./choice.js";
import { cameraStep, dealStep, deckStep } from "./checked-steps.js";
import { gameStep, namesStep, playStep } from "./told-steps.js";

/**
 * @typedef {object} Plan What the table has settled so far.
 * @property {import("../shapes.js").TaughtGameJson[]} games
 * @property {import("./choice.js").Choice} choice
 * @property {number} players
 * @property {import("../shapes.js").RulebookJson} book
 * @property {string} deck
 * @property {import("../cameras/chooser.js").Camera | null} camera
 * @property {number[][]} places Each draw pile in the picture, in order of play.
 * @property {string[]} names
 * @property {number} dealer
 */

/**
 * @typedef {object} Step
 * @property {string} title
 * @property {() => import("../scripts/dom.js").Content} body Drawn again after each check.
 * @property {(checkup: import("../shapes.js").CheckupJson) => Check[]} [check] By the camera.
 * @property {string} [next] The words on the button that goes on.
 */

/** @typedef {{is: "good" | "waiting" | "fault", says: import("../scripts/dom.js").Content}} Check */

const STEPS = /** @type {const} */ ([
  [tr("Game"), gameStep],
  [tr("Camera"), cameraStep],
  [tr("Cards"), deckStep],
  [trp("step of a guide", "Deal"), dealStep],
  [tr("Players"), namesStep],
  [trp("step of a guide", "Play"), playStep],
]);

const plan = /** @type {Plan} */ ({
  games: (await ask("/page/rules"))?.games ?? [],
  choice: chosen(),
  players: 0,
  deck: "french",
  camera: null,
  places: /** @type {number[][]} */ ([]),
  names: /** @type {string[]} */ ([]),
  dealer: 0,
});
const cameraCheck = new CameraCheck(plan, report);
let [at, furthest] = [0, 0];
/** @type {Step | null} */
let step = null;

/**
 * @param {number} number
 * @param {boolean} isOnward By the page's button, so that the browser's Back returns from it.
 */
async function show(number, isOnward = false) {
  const { game, options } = plan.choice;
  const book = await ask(`/page/rules/${game}${query({ options }, { players: plan.players })}`);
  if (!book) return;
  const isNew = number !== at;
  if (number > (history.state?.step ?? 0) && isOnward) history.pushState({ step: number }, "");
  [at, furthest, plan.book] = [number, isOnward ? number : furthest, book];
  plan.players ||= book.usual_players;
  useLayout(plan.deck);
  step = STEPS[at][1](plan, () => show(at));
  const names = STEPS.map(
    ([name], n) => html`<li aria-current=${n === at ? "step" : "false"}>${name}</li>`,
  );
  render(names, byId("steps"));
  setText("title", step.title);
  setText("problem", "");
  byId("back").hidden = at === 0;
  if (isNew) byId("title").focus();
  const isChecked = Boolean(step.check && plan.camera);
  report(isChecked ? [{ is: "waiting", says: [tr("Looking…")] }] : []);
  const isNumbered = STEPS[at][1] === namesStep && plan.places.length > 0;
  cameraCheck.follow(isChecked || isNumbered, step.check);
}

/** @param {Check[]} checks */
function report(checks) {
  const items = checks.map(({ is, says }) => html`<li class=${is}><span>${says}</span></li>`);
  render(keyed(at, step?.body()), byId("step"));
  render(items, byId("checks"));
  const isPassed = checks.every(({ is }) => is === "good");
  setText("next", isPassed ? (step?.next ?? tr("Next")) : tr("Go on without the check"));
  byId("next").classList.toggle("primary", isPassed);
}

async function start() {
  const { choice, camera, names, places } = plan;
  if (!(await mayEnd(camera?.table))) return;
  const form = {
    ...choice,
    deck: plan.deck,
    camera: camera?.id ?? null,
    seats: names.map((name, n) => ({ name, place: places[n] ?? null, learner: true })),
    dealer: plan.dealer,
    style: "referee",
    thinking_time: 4,
    record: false,
    title: "",
  };
  const where = `/page/setup/tables?ending=${camera?.table?.id ?? ""}`;
  const opened = await ask(where, form, { problem: byId("problem") });
  if (opened) location.assign(`/tables/${opened.table}`);
}

byId("form").addEventListener("submit", (event) => {
  event.preventDefault();
  if (at < STEPS.length - 1) show(at + 1, true);
  else start();
});
onClick("back", () => history.back());
addEventListener("popstate", followHistory);
await show(0);
if (history.state?.step) followHistory();

/** A reload forgets the plan, so the history may name a step that has not been reached. */
function followHistory() {
  const wanted = history.state?.step ?? 0;
  if (wanted > furthest) history.go(furthest - wanted);
  else show(wanted);
}
