// One question at a time. The answer stays with the service until one has been given.

import { ask, notify } from "../scripts/asking.js";
import { cardFace, useLayout, withChips } from "../scripts/cards.js";
import { byId, html, nothing, onClick, render, setText } from "../scripts/dom.js";
import { language, tr, trp } from "../scripts/language.js";
import { drawPosition } from "../scripts/position.js";
import { chosen, query, rulesAddress } from "./choice.js";

/** @typedef {import("../scripts/position.js").Pile} Pile */

/**
 * @typedef {object} Drill
 * @property {object} ticket
 * @property {"spot" | "place"} kind
 * @property {import("../shapes.js").MoveJson["words"]} asks
 * @property {import("../scripts/position.js").Position} table
 * @property {number} seat
 * @property {string | null} in_hand
 * @property {Pile[]} lit
 * @property {{pile?: Pile, label?: string}[]} options
 * @property {string[]} house_rules
 * @property {string[]} house_rule_titles
 * @property {string} layout
 * @property {{date: string, is_practice: boolean, game: number | null} | null} origin
 */

/** @type {Record<string, string>} */
const TITLES = { spot: tr("Spot the foul"), place: tr("Where must this go?"), mistakes: tr("My own mistakes") };

const choice = chosen();
const kind = new URLSearchParams(location.search).get("kind") ?? "place";
const score = { right: 0, wrong: 0 };
let isAnswered = false;

async function pose() {
  const asked = await ask(`/page/drills${query(choice, { kind, skip: score.wrong })}`);
  if (!asked) return;
  /** @type {Drill | null} */
  const drill = asked.drill;
  for (const id of ["origin", "answers", "ruling", "hand"]) render(nothing, byId(id));
  byId("next").hidden = true;
  byId("felt").hidden = !drill;
  if (!drill) {
    const later = tr("Those of a game that is still being played come here once it has ended.");
    render(score.right ? "" : later, byId("origin"));
    return render(tr("You have no mistakes left to put right."), byId("asks"));
  }
  isAnswered = false;
  useLayout(drill.layout);
  render(origin(drill), byId("origin"));
  render([withChips(drill.asks), " ", drill.kind === "place" ? tr("Tap the place.") : ""], byId("asks"));
  if (drill.in_hand)
    render(html`<div class="hand-card">${cardFace(drill.in_hand)}</div>`, byId("hand"));
  drawAnswers(drill, null, []);
  drawTable(drill, drill.lit);
}

/** @param {Drill} drill */
function origin({ origin, house_rule_titles: titles }) {
  const list = new Intl.ListFormat(language.tag).format(titles);
  const rules = list ? tr("House rules: {rules}.", {rules: list}) : "";
  if (!origin) return rules;
  const day = new Date(origin.date).toLocaleDateString(language.tag, { dateStyle: "long" });
  const from = origin.is_practice ? tr("From your practice game on {day}.", {day}) : tr("From your game on {day}.", {day});
  return [origin.game ? html`<a href="/games/${origin.game}">${from}</a>` : from, " ", rules];
}

/**
 * Once one is given, only that and the right ones stay.
 * @param {Drill} drill
 * @param {number | null} given
 * @param {number[]} right
 */
function drawAnswers(drill, given, right) {
  const buttons = drill.options.map(({ label }, n) => {
    if (!label || !(given === null || given === n || right.includes(n))) return nothing;
    const [kind, give] = [right.includes(n) ? "right" : "", () => answer(drill, n)];
    return html`<button class=${kind} ?disabled=${given !== null} @click=${give}>${label}</button>`;
  });
  render(buttons, byId("answers"));
}

/**
 * @param {Drill} drill
 * @param {Pile[]} lit
 */
function drawTable(drill, lit) {
  const onTap = (/** @type {Pile} */ tapped) => {
    const is = (/** @type {Pile} */ { role, seat, top }) =>
      role === tapped.role && (top ? top === tapped.top : seat === tapped.seat);
    const option = drill.options.findIndex(({ pile }) => pile && is(pile));
    if (option >= 0) answer(drill, option);
    else notify(tr("Tap a face-up card, or an empty place."));
  };
  const bare = !drill.options.some(({ pile }) => pile?.role === "new");
  const asks = drill.kind === "place" ? { onTap, bare, you: drill.seat } : {};
  drawPosition(byId("table"), drill.table, { lit, ...asks });
}

/**
 * @param {Drill} drill
 * @param {number} option
 */
async function answer(drill, option) {
  if (isAnswered) return;
  isAnswered = true;
  const marked = await ask(`/page/drills${query(choice)}`, { ticket: drill.ticket, option });
  byId("next").hidden = false;
  if (!marked) return;
  /** @type {number[]} */
  const right = marked.right;
  score[marked.is_right ? "right" : "wrong"] += 1;
  setText("score", tr("{right} of {tries} right", {right: score.right, tries: score.right + score.wrong}));
  const { house_rules: options, layout } = drill;
  const href = rulesAddress({ game: choice.game, options, layout }, marked.rule);
  const ruling = [
    html`<h2>${marked.is_right ? trp("correct", "Right.") : tr("Not quite.")}</h2>`,
    html`<p>${withChips(marked.reply)} <a href=${href} target="_blank">${tr("See the rule")}</a></p>`,
  ];
  byId("ruling").dataset.finding = marked.is_right ? "caught" : "slipped";
  render(ruling, byId("ruling"));
  drawAnswers(drill, option, right);
  drawTable(drill, [...drill.lit, ...right.flatMap((n) => drill.options[n].pile ?? [])]);
  byId("next").focus({ preventScroll: true });
}

setText("title", TITLES[kind] ?? tr("Drills"));
byId("back").setAttribute("href", `/learn${query(choice)}`);
onClick("next", pose);
pose();
