// The rules editor. The address holds the last rules that made sense, so Back returns to them.

import { ask, peek } from "../scripts/asking.js";
import { useLayout } from "../scripts/cards.js";
import { byId, html, inputById, nothing, onClick, render, setText } from "../scripts/dom.js";
import { confirm, field, nameInput, radio, select } from "../scripts/forms.js";
import { tr, trp } from "../scripts/language.js";
import { chosen, query, rulesAddress } from "./choice.js";
import { ruleSheet } from "./rule-sheet.js";

/** @typedef {import("../shapes.js").TaughtGameJson} Game */
/** @typedef {import("../shapes.js").RuleQuestionJson} Question */

const EDITOR = "/page/rules-editor";
const MOST_SPELT_OUT = 4; // A question with more answers is a drop-down list.
const TRIAL_DELAY_MS = 700; // Trial games take a second, so they wait for a pause.

/** @type {import("../shapes.js").EditorJson} */
const { lines, questions } = (await ask(EDITOR + query(chosen()))) ?? { lines: {}, questions: [] };
/** @type {import("../shapes.js").DraftJson} */
let draft = { game: "", rule_file: "", fault: null };
/** @type {import("../shapes.js").RulebookJson | null} */
let book = null;
/** @type {Game[]} */
let games = [];
/** @type {string[]} */
let warnings = [];
let changes = 0;
let checking = Promise.resolve();

const savedGame = () => games.find(({ name, rule_file }) => rule_file && name === draft.game);
const draftChoice = () => ({ game: draft.game, rule_file: draft.rule_file, options: [] });

/** @param {Record<string, unknown>} changed */
function change(changed) {
  Object.assign(lines, changed);
  checking = check();
}

/** A button that is pressed just after a change acts on the changed rules. */
async function isSound() {
  await checking;
  return !draft.fault;
}

async function check() {
  const number = ++changes;
  const checked = await ask(`${EDITOR}/draft`, lines);
  const page = checked?.game && (await ask(`/page/rules/${checked.game}${query(checked)}`));
  if (!checked || number !== changes) return;
  [draft, book, warnings] = [checked, page || book, []];
  draw();
  if (draft.fault) return;
  history.replaceState(null, "", query(draft));
  setTimeout(async () => {
    const trial = number === changes && (await peek(`${EDITOR}/trial${query(draft)}`));
    if (!trial || number !== changes) return;
    warnings = trial.warnings;
    draw();
  }, TRIAL_DELAY_MS);
}

/** @param {string} key */
function faultOf(key) {
  return draft.fault?.key === key ? html`<p class="problem">${draft.fault.words}</p>` : nothing;
}

/** @param {Question} question */
function drawQuestion({ key, asks, answers }) {
  const ticked = answers.findIndex(([value]) => value === lines[key]);
  const choose = (/** @type {number} */ n) => change({ [key]: answers[n][0] });
  if (answers.length > MOST_SPELT_OUT) {
    /** @type {[number, string][]} */
    const options = answers.map(([, words], n) => [n, `${words}`]);
    if (ticked < 0) options.unshift([ticked, tr("As it was: {value}", { value: `${lines[key]}` })]);
    const list = select(options, ticked, {
      name: key,
      onChange: ({ target }) => choose(Number(target.value)),
    });
    return html`<div>${field(asks, list)}${faultOf(key)}</div>`;
  }
  const options = answers.map(
    ([, words], n) =>
      html`<label class="option">${radio(key, n === ticked, () => choose(n))}${words}</label>`,
  );
  return html`<fieldset><legend>${asks}</legend>${options}${faultOf(key)}</fieldset>`;
}

/**
 * @param {string} key
 * @param {string} label
 */
function drawWords(key, label) {
  const input = nameInput(String(lines[key] ?? ""), {
    name: key,
    onInput: ({ target }) => change({ [key]: target.value }),
  });
  return html`<div>${field(label, input)}${faultOf(key)}</div>`;
}

function draw() {
  const sections = [...new Set(questions.map(({ section }) => section))].map(
    (title) =>
      html`<section class="panel">
        <h2>${title}</h2>
        ${questions.filter(({ section }) => section === title).map(drawQuestion)}
      </section>`,
  );
  const naming = [
    drawWords("title", tr("The name of your game")),
    drawWords("call", trp("shout", "The call")),
  ];
  render([html`<section class="panel">${naming}</section>`, sections], byId("questions"));
  if (book) {
    useLayout(book.layout);
    setText("title", book.title);
    setText("aim", book.aim);
    render(ruleSheet(book), byId("sheet"));
  }
  byId("preview").classList.toggle("stale", Boolean(draft.fault));
  drawFoot();
}

function drawFoot() {
  const { fault } = draft;
  const isSaved = savedGame()?.rule_file === draft.rule_file;
  const state = isSaved ? tr("Saved. Set-up and Learn now offer this game.") : tr("Not saved yet.");
  const asks = questions.find(({ key }) => key === fault?.key)?.asks;
  const said = fault
    ? [fault.words, asks && tr("See “{question}”", { question: asks })]
    : [state, ...warnings];
  setText("status", said.join(" "));
  byId("status").className = fault || warnings.length ? "problem" : "hint";
  inputById("save").disabled = Boolean(fault) || isSaved;
  inputById("try").disabled = Boolean(fault);
  byId("delete").hidden = !savedGame();
  const links = { print: rulesAddress(draftChoice()), share: `${EDITOR}/file${query(draft)}` };
  for (const [id, href] of Object.entries(links)) {
    if (fault) byId(id).removeAttribute("href");
    else byId(id).setAttribute("href", href);
  }
}

async function listGames() {
  games = (await ask("/page/rules"))?.games ?? [];
  const links = games
    .filter(({ is_editable }) => is_editable)
    .map(({ name, title }) => html`<a href=${query({ game: name })}><bdi>${title}</bdi></a>`);
  render(links, byId("games"));
}

onClick("save", async () => {
  if (!(await isSound())) return;
  const old = savedGame();
  const kept = [tr("Games that have been played keep the rules that they had.")];
  if (
    old &&
    !(await confirm(tr("Replace the rules of {game}?", { game: old.title }), kept, tr("Replace")))
  )
    return;
  await ask(`${EDITOR}/saved${query(draft)}`, { replacing: Boolean(old) });
  await listGames();
  draw();
});
onClick("delete", async () => {
  const kept = [tr("Games that have been played stay in the library, with their rules.")];
  if (!(await confirm(tr("Delete {game}?", { game: savedGame()?.title ?? "" }), kept, "Delete")))
    return;
  await ask(`${EDITOR}/saved/${draft.game}`, undefined, { method: "DELETE" });
  await listGames();
  draw();
});
onClick("try", async () => {
  if (!(await isSound())) return;
  const terms = { players: book?.usual_players, bots: "easy", penalty: true };
  const begun = await ask(`/page/practice${query(draft)}`, terms);
  if (begun) location.assign(`/learn/practice${query(draft, begun)}`);
});
onClick("open", () => byId("file").click());
byId("file").addEventListener("change", async () => {
  const file = inputById("file").files?.[0];
  const opened = file && (await ask(`${EDITOR}/file`, file));
  inputById("file").value = "";
  if (opened) location.assign(query(opened));
});
byId("questions").addEventListener("submit", (event) => event.preventDefault());

await listGames();
if (questions.length) await check();
byId("editor").hidden = false;
