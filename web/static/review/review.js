// The review of one game: loads it, and keeps every part of the page on the same move.

import { ask, notify, peek } from "../scripts/asking.js";
import { useLayout } from "../scripts/cards.js";
import { byId, html, nothing, onClick, render, setText } from "../scripts/dom.js";
import { tr, trn, trp } from "../scripts/language.js";
import { drawMisfit } from "../scripts/misfit.js";
import { drawPosition } from "../scripts/position.js";
import { inform } from "../scripts/sheets.js";
import { date, dotted } from "../scripts/words.js";
import { drawChanges, lookAgain } from "./changes.js";
import { mountControls } from "./controls.js";
import { editDeal, editMove, namePlayers } from "./editor.js";
import { offerExports } from "./exports.js";
import { askToSaveAnyway, drawImpossible } from "./impossible.js";
import { drawCalls, drawCounts, drawShowings } from "./insight.js";
import { remove, rename } from "./keeping.js";
import { drawMoment } from "./moment.js";
import { anchor, drawMoves, pointAtMove } from "./moves.js";
import { ORIGINS } from "./origins.js";
import { Replay } from "./replay.js";
import { drawTimeline, followPointer, moveHead } from "./timeline.js";

/** @typedef {import("../shapes.js").ReviewJson} Review */

const PATH = `/page/library${location.pathname}`;
const LIVE_MS = 3000; // Between looks at a game that is still being played.
const PAINT_MS = 100; // The first frame is painted within this.
const ADDRESS_MS = 300; // Browsers refuse to rewrite the address many times a second.

/** @type {Review | null} */
const first = await ask(PATH, undefined, { problem: byId("why-not") });
byId(first ? "review" : "missing").hidden = false;
if (first) showGame(first);

/** @param {Review} review */
function showGame(review) {
  const replay = new Replay(/** @type {HTMLVideoElement} */ (byId("film")), review, follow);
  const afterwards = byId("afterwards");
  const step = () => review.steps[replay.index];
  /** @type {number | null} */
  let drawn = null;
  let addressing = 0;
  let isSaving = false;

  /** @type {import("./moment.js").Actions} */
  const actions = {
    correct: () =>
      paused(() => (step() ? editMove(review, replay.index, null, save) : editDeal(review, save))),
    insert: () => paused(() => editMove(review, replay.index, replay.time, save)),
    remove: () => step() && save({ delete: step().entry }),
    settle: (event) => save({ correct: step().entry, event }),
    undo: () => save({ undo: true }),
    copyLink: () => {
      const link = new URL(anchor(step()), location.href).href;
      const copied = navigator.clipboard?.writeText(link) ?? Promise.reject();
      copied
        .then(() => notify(tr("The link is copied.")))
        .catch(() => inform(tr("Its link"), link));
    },
  };
  const keys = { c: actions.correct, i: actions.insert, Delete: actions.remove };
  const drawControls = mountControls(replay, { ...keys, u: actions.undo, l: actions.copyLink });

  useLayout(review.layout);
  followPointer(replay);
  onClick("export", () => offerExports(review));
  onClick("name-players", () => namePlayers(review, save));
  onClick(
    "rename",
    async () => (await rename(tr("Rename this game"), PATH, review.title)) && reload(),
  );
  onClick(
    "delete",
    async () => (await remove(tr("Delete this game?"), PATH)) && location.assign("/games"),
  );
  window.addEventListener("hashchange", goToAddress);
  byId("review").addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a[href^='#']");
    if (!link || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    goTo(indexOf(link.getAttribute("href")));
  });
  drawReview();
  // A long game opens sooner if all that is out of view waits for the page's first frame.
  drawMoves(review, indexOf(location.hash));
  goToAddress();
  setTimeout(() => {
    afterwards.hidden = false;
    drawAfterwards();
    drawCounts(review, replay.index, goTo);
    drawMoves(review);
    pointAtMove(step());
  }, PAINT_MS);

  setInterval(async () => {
    const isIdle = review.at_table && !document.querySelector("dialog[open]") && !replay.playing;
    const latest = isIdle ? await peek(PATH) : null;
    const isNew = latest && (latest.version > review.version || !latest.at_table);
    if (isNew) take(latest, 0);
  }, LIVE_MS);

  /** @param {string | null} hash */
  function indexOf(hash) {
    return review.steps.findIndex((each) => anchor(each) === hash);
  }

  function goToAddress() {
    replay.goTo(indexOf(location.hash));
  }

  /** @param {number} index */
  function goTo(index) {
    replay.goTo(index);
    byId("stage").scrollIntoView({ block: "nearest", behavior: "smooth" });
  }

  /** @param {() => unknown} act */
  function paused(act) {
    replay.play(false);
    act();
  }

  /** @type {import("./editor.js").Save} */
  async function save(change, problem) {
    if (isSaving) return null;
    const before = review;
    const sent = { version: review.version, ...change };
    isSaving = true;
    const changed = await ask(`${PATH}/edits`, sent, { problem });
    isSaving = false;
    if (!changed) return reload().then(() => null);
    if (changed.warning) {
      const isMeant = await askToSaveAnyway(changed.warning);
      return isMeant ? save({ ...sent, anyway: true }, problem) : null;
    }
    take(changed, Number("insert_after" in change));
    const [was, now] = [before, review].map(impossibleStep);
    if (now && now.id !== was?.id) goTo(review.steps.indexOf(now));
    const done = changed.undone
      ? tr("Undone: {change}", { change: changed.undone })
      : tr("Saved, and judged again.");
    const said = `${done} ${news(before, review)}`;
    setTimeout(() => notify(said)); // Once any form has closed.
    return changed;
  }

  async function switchGame() {
    const game = await lookAgain(review.id, "switch");
    if (game !== review.id) location.replace(`/games/${game}`);
  }

  async function reload() {
    const latest = await peek(PATH);
    if (latest) take(latest, 0);
  }

  /**
   * Stays on the same move, or on the one before it if it has gone.
   * @param {Review} latest
   * @param {number} ahead
   */
  function take(latest, ahead) {
    const [here, index] = [anchor(step()), replay.index];
    replay.load((review = latest));
    drawReview();
    drawMoves(review);
    replay.goTo((indexOf(here) < 0 ? Math.max(-1, index - 1) : indexOf(here)) + ahead);
  }

  function drawReview() {
    const { game, house_rules, summary, match } = review;
    const rules = [game.title, ...house_rules].join(" · ");
    const facts = dotted(rules, date(review.started_at), ORIGINS[review.origin], summary.result);
    document.title = dotted(review.name, tr("Juse"));
    setText("title", review.name);
    setText("note", review.note);
    const atTable = html` · <a href="/tables/${review.at_table}">${tr("At its table now")}</a>`;
    render(
      [facts, review.at_table ? atTable : match && matchLinks(review.id, match)],
      byId("facts"),
    );
    for (const id of ["export", "delete"]) byId(id).hidden = review.at_table !== null;
    byId("review").classList.toggle("unfilmed", !review.footage.length);
    const answers = { switch: switchGame, keep: () => save({ keep_game: true }) };
    drawMisfit(summary.misfit, review.at_table ? null : answers);
    drawImpossible(review);
    drawTimeline(review);
    if (!afterwards.hidden) drawAfterwards();
    drawn = null;
  }

  function drawAfterwards() {
    drawChanges(review, actions.undo, reload);
    drawShowings(review);
    drawCalls(review);
  }

  function follow() {
    const { index } = replay;
    moveHead(replay);
    drawControls();
    byId("no-film").hidden = replay.hasFilm;
    if (index === drawn) return;
    drawn = index;
    const table = review.steps.findLast((each, n) => n <= index && each.table)?.table;
    drawPosition(byId("position"), table ?? review.deal.table, { lit: landing(step()) });
    drawMoment(review, index, actions);
    pointAtMove(step());
    if (!afterwards.hidden) drawCounts(review, index, goTo);
    clearTimeout(addressing);
    addressing = setTimeout(() => history.replaceState(null, "", anchor(step())), ADDRESS_MS);
  }
}

/** @param {Review} review */
function impossibleStep({ steps, summary }) {
  return summary.impossible && steps[summary.impossible.step];
}

/** @param {Review} review */
function foulsIn({ steps }) {
  const fouls = steps.flatMap(({ id, remarks }) =>
    remarks.flatMap(({ kind, rule }) => (kind === "foul" ? `${id} ${rule}` : [])),
  );
  return new Set(fouls);
}

/**
 * @param {Review} before
 * @param {Review} after
 */
function news(before, after) {
  if (after.summary.impossible) return after.summary.impossible.words;
  if (before.summary.impossible) return tr("Every move is counted again.");
  const [was, now] = [before, after].map(foulsIn);
  const gone = [...was].filter((foul) => !now.has(foul)).length;
  const come = [...now].filter((foul) => !was.has(foul)).length;
  const sentences = [
    gone && trn("{count} foul gone.", "{count} fouls gone.", gone),
    come && trn("{count} new foul.", "{count} new fouls.", come),
  ];
  return sentences.filter(Boolean).join(" ") || tr("The fouls are the same.");
}

/**
 * The pile that a step's card went to.
 * @param {import("../shapes.js").StepJson | undefined} step
 * @returns {import("../scripts/position.js").Pile[]}
 */
function landing(step) {
  const { type, to, seat, card } = step?.table ? step.event : { type: "" };
  // eslint-disable-next-line no-restricted-syntax -- The log's name for the event.
  if (type === "Capture" || to?.seat !== undefined)
    return [{ role: "discard", seat: to?.seat ?? seat }];
  return to && card ? [{ role: "centre", top: card }] : [];
}

/**
 * @param {number} game
 * @param {{key: string, games: number[]}} match
 */
function matchLinks(game, { key, games }) {
  if (games.length < 2) return nothing;
  const place = games.indexOf(game);
  /** @type {(to: number | undefined, words: string) => import("../scripts/dom.js").Content} */
  const link = (to, words) => (to ? html` · <a href="/games/${to}">${words}</a>` : nothing);
  const among = tr("Game {number} of {total}", { number: place + 1, total: games.length });
  const all = html` · <a href="/games?match=${key}">${among}</a>`;
  return [
    all,
    link(games[place - 1], trp("game", "Previous")),
    link(games[place + 1], trp("game", "Next")),
  ];
}
