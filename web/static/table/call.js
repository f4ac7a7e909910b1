// When a call has the screen: large when it is made, and a banner once it is put aside.

import { inWords, withChips } from "../scripts/cards.js";
import { byId, html, nothing, onClick, render } from "../scripts/dom.js";
import { tr } from "../scripts/language.js";
import { state } from "./link.js";
import { announce } from "./sound.js";
import { drawVerdict, nextStep, playOn, statusOf, titleOf } from "./verdict.js";

/** @typedef {import("../shapes.js").CallJson} Call */

// However fast play goes on, the room needs this long to look up and read.
const READING_MS = 8000;
// Long enough to see that a call has been dealt with.
const PARTING_MS = 2500;
// After this many more moves a call is history, and its banner gives the room back.
const BANNER_MOVES = 12;

const dialog = /** @type {HTMLDialogElement} */ (byId("call"));

/** Null until the first snapshot. @type {import("../shapes.js").LiveGameJson | null} */
let before = null;
/** The call in the dialog, and when it may first shrink unasked. */
let opened = { id: 0, shrinksAt: Infinity };
let shrinkTimer = 0;

export function showCalls() {
  const { game } = state;
  if (before && before.id !== game.id) opened = { id: 0, shrinksAt: Infinity };
  for (const call of game.calls) {
    const known = before?.id === game.id && before.calls.find(({ id }) => id === call.id);
    if (known) noticeChange(known, call);
    // A page that has only just opened does not shout about what the table has already dealt with.
    else if (call.status !== "withdrawn" && (isWaiting(call) || (before && call.is_due))) {
      shout(call);
    }
  }
  before = game;
  refresh();
}

/**
 * Opens a call again, which then stays until it is dealt with or put aside.
 * @param {number} id
 */
export function reopen(id) {
  open(id, Infinity);
  refresh();
}

/**
 * A call in one line.
 * @param {Call} call
 */
export function callSummary(call) {
  const tag = statusOf(call) ? html`<span class="tag">${statusOf(call)}</span>` : nothing;
  const word = call.is_gentle ? tr("Not quite.") : call.word;
  return html`<strong>${word}</strong><span>${withChips(call.why)}${tag}</span>`;
}

/** @param {Call} call */
function shout(call) {
  open(call.id, READING_MS);
  const words = `${titleOf(call).join(" ")}. ${inWords(call.why)} ${inWords(call.right_play)}`;
  if (call.is_gentle) announce("gentle", words);
  else announce("call", words, call.spoken_word);
  if (!call.is_gentle && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(300);
}

/**
 * @param {Call} was
 * @param {Call} call
 */
function noticeChange(was, call) {
  const hasFloor = !dialog.open || opened.id === call.id;
  const step = call.is_due && call.is_upheld && nextStep(call);
  const isDealtWith = !call.is_due && (call.status !== was.status || was.is_due) && statusOf(call);
  if (call.status === "withdrawn" && was.status !== "withdrawn") {
    if (hasFloor) open(call.id, PARTING_MS);
    announce("gentle", tr("The call on {who} is withdrawn.", { who: call.who }));
  } else if (step && !(was.is_due && was.is_upheld && sameStep(was, call))) {
    if (hasFloor && !(was.is_upheld && was.is_due)) open(call.id, PARTING_MS);
    announce("step", inWords(step.words));
  } else if (isDealtWith) {
    if (opened.id === call.id) opened.shrinksAt = performance.now() + PARTING_MS;
    announce("done", playOn(call));
  }
}

/**
 * @param {Call} one
 * @param {Call} other
 */
function sameStep(one, other) {
  return JSON.stringify(nextStep(one)) === JSON.stringify(nextStep(other));
}

/** @param {Call} call */
function isWaiting(call) {
  return call.is_due && (call.is_upheld || !call.play_went_on);
}

/**
 * @param {number} id
 * @param {number} atLeastMs
 */
function open(id, atLeastMs) {
  opened = { id, shrinksAt: performance.now() + atLeastMs };
  if (!dialog.open) dialog.showModal();
  dialog.focus(); // Not a button: the space bar that challenged may still be down.
}

function refresh() {
  showBanner();
  clearTimeout(shrinkTimer);
  const call = state.game.calls.find(({ id }) => id === opened.id);
  if (!call) return dialog.close();
  drawVerdict(call);
  if (!isWaiting(call) && Number.isFinite(opened.shrinksAt)) {
    shrinkTimer = setTimeout(() => dialog.close(), opened.shrinksAt - performance.now());
  }
}

function showBanner() {
  const { calls, moves, result } = state.game;
  const call = calls.filter(({ is_due }) => is_due).at(-1) ?? calls.at(-1);
  const movesSince = moves.filter((move) => call && move.time > call.time).length;
  const banner = byId("banner");
  banner.hidden = !call || movesSince > BANNER_MOVES || (result !== null && !call.is_due);
  Object.assign(banner.dataset, { call: call?.id, due: call?.is_due });
  render(call && callSummary(call), banner);
}

onClick("banner", () => reopen(Number(byId("banner").dataset.call)));
onClick("call-hide", () => dialog.close());
