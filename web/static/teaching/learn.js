// The way in: choose a game, and then a way to learn it.

import { ask } from "../scripts/asking.js";
import { byId, html, inputById, nothing, onClick, render, setText } from "../scripts/dom.js";
import { tr, trn } from "../scripts/language.js";
import { offer } from "../scripts/sheets.js";
import { visiting } from "../scripts/shell.js";
import { date } from "../scripts/words.js";
import { chosen, gameTiles, houseRuleBoxes, playerCounts, query, rulesAddress } from "./choice.js";
import { drawSkills } from "./skills.js";

/** @typedef {import("../shapes.js").TaughtGameJson} Game */

const LAST_TIME = "learning";

const choice = chosen(location.search || (localStorage.getItem(LAST_TIME) ?? ""));
/** @type {Game[]} */
const games = (await ask("/page/rules"))?.games ?? [];

/** @param {Game} game */
function choose(game) {
  const offered = game.options.map(({ name }) => name);
  if (choice.game !== game.name) choice.layout = "";
  choice.game = game.name;
  choice.rule_file = "";
  byId("edit").hidden = !game.is_editable;
  choice.options = choice.options.filter((option) => offered.includes(option));
  setText("aim", game.aim);
  setText("rules", tr("Read or print the rules of {game}", { game: game.title }));
  byId("house-rules").hidden = !offered.length;
  render(gameTiles(games, game.name, choose), byId("games"));
  render(playerCounts(game), byId("players"));
  render(houseRuleBoxes(game, choice, follow), byId("options"));
  follow();
}

async function follow() {
  const asked = query(choice);
  history.replaceState(null, "", asked);
  localStorage.setItem(LAST_TIME, asked);
  byId("first-game").setAttribute("href", `/learn/first-game${asked}`);
  byId("edit").setAttribute("href", `/rules-editor${query({ ...choice, who: "" })}`);
  byId("rules").setAttribute("href", rulesAddress(choice));
  for (const kind of ["place", "spot", "mistakes"]) {
    byId(kind).setAttribute("href", `/learn/drills${query(choice, { kind })}`);
  }
  if ((await visiting).role === "viewer") return;
  const progress = await ask(`/page/learn/progress${asked}`);
  if (!progress || asked !== query(choice)) return;
  /** @type {import("../shapes.js").SkillJson[]} */
  const skills = progress.skills;
  /** @type {string[]} */
  const learners = progress.learners ?? [];
  const names = learners.map((name) => html`<option value=${name}></option>`);
  byId("naming").hidden = !progress.learners;
  render(names, byId("learners"));
  byId("mistakes").hidden = !progress.mistakes;
  byId("forget").hidden = !skills.some(({ tries }) => tries);
  setText("mistakes", tr("My own mistakes ({number})", { number: progress.mistakes }));
  setText(
    "progress-title",
    progress.who ? tr("Progress of {who}", { who: progress.who }) : tr("Progress, as a guest"),
  );
  render(drawSkills(skills, choice), byId("progress"));
  render(waysBack(progress.unfinished), byId("unfinished"));
}

/** @param {import("../shapes.js").UnfinishedPracticeJson[]} unfinished Newest first. */
function waysBack(unfinished) {
  const [latest, ...earlier] = unfinished.map(({ id, players, started_at }) => {
    const facts = trn("{count} player, begun {date}", "{count} players, begun {date}", players, {
      date: date(started_at),
    });
    return html`<a class="button" href="/learn/practice${query(choice, { id })}">
        ${tr("Go on with your game")} <small>${facts}</small>
      </a>`;
  });
  const more = html`<details><summary>${tr("Earlier games")}</summary>${earlier}</details>`;
  return [latest ?? nothing, earlier.length ? more : nothing];
}

byId("practice").addEventListener("submit", async (event) => {
  event.preventDefault();
  const terms = {
    players: Number(inputById("players").value),
    bots: inputById("bots").value,
    penalty: inputById("penalty").checked,
  };
  const begun = await ask(`/page/practice${query(choice)}`, terms);
  if (begun) location.assign(`/learn/practice${query(choice, begun)}`);
});
inputById("who").value = choice.who;
inputById("who").addEventListener("input", () => {
  choice.who = inputById("who").value.trim();
  follow();
});
onClick("forget", () => {
  const forget = async () => (await ask(`/page/learn/forget${query(choice)}`, {})) && follow();
  const title = tr("Forget all practice games and drills under this name?");
  offer(title, [[tr("Forget them"), forget]], tr("Real games are kept."));
});

// The browser may bring the page back as it was before a game was played.
addEventListener("pageshow", ({ persisted }) => persisted && follow());

byId("learn").hidden = false;
const first = games.find(({ name }) => name === choice.game) ?? games[0];
if (first) choose(first);
