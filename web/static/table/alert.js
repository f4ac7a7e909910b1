// The call: large when it is made, and a banner once it is dismissed or play goes on.

import { cardFace, withChips } from "./cards.js";
import { closeUp } from "./closeup.js";
import { byId, html, setText } from "./dom.js";

/** @typedef {import("./shapes.js").Call} Call */

// However fast play goes on, the room needs this long to look up and read.
const READING_MS = 8000;
// After this many more moves a call is history, and its banner gives the room back.
const BANNER_MOVES = 12;

const STATUS_WORDS = {
  stands: "",
  "put-right": "Put right",
  paid: "Penalty paid",
  waived: "Waived",
  withdrawn: "Withdrawn",
};

const dialog = /** @type {HTMLDialogElement} */ (byId("alert"));

/** Null until the first snapshot. @type {import("./shapes.js").Game | null} */
let game = null;
/** The call in the dialog, and when it may shrink unasked. */
let opened = { id: 0, shrinksAt: Infinity };
/** The call that was last made or withdrawn. */
let bannerId = 0;
let shrinkTimer = 0;

/** @param {import("./shapes.js").Game} latest */
export function showCalls(latest) {
  const before = game;
  game = latest;
  for (const call of latest.calls) {
    const known = before?.id === latest.id && before.calls.find(({ id }) => id === call.id);
    const withdrawn = call.status === "withdrawn";
    if (known && (known.status === "withdrawn") === withdrawn) continue;
    if (withdrawn && dialog.open && opened.id !== call.id) continue; // Another call has the floor.
    bannerId = call.id;
    // A page that has only just opened does not shout about what the table has already dealt with.
    if (before || !isOver(call)) open(call.id, READING_MS);
  }
  refresh();
}

/**
 * Opens a past call, which then stays until it is dismissed.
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
export function callSummary({ word, why, status }) {
  const tag = STATUS_WORDS[status] && html("span", { class: "tag" }, STATUS_WORDS[status]);
  return [html("strong", {}, word), html("span", {}, ...withChips(why), tag)];
}

/** @param {number} wanted */
function callWithId(wanted) {
  return game?.calls.find(({ id }) => id === wanted);
}

/** @param {Call} call */
function isOver(call) {
  return call.play_went_on || call.status === "withdrawn";
}

/**
 * @param {number} id
 * @param {number} atLeastMs
 */
function open(id, atLeastMs) {
  opened = { id, shrinksAt: performance.now() + atLeastMs };
  const picture = callWithId(id)?.picture;
  byId("alert-picture").replaceChildren(game && picture ? closeUp(game.id, id, picture) : "");
  if (!dialog.open) dialog.showModal();
}

function refresh() {
  showBanner(callWithId(bannerId));
  clearTimeout(shrinkTimer);
  const call = callWithId(opened.id);
  if (!call) return dialog.close();
  fillDialog(call);
  if (isOver(call) && Number.isFinite(opened.shrinksAt)) {
    shrinkTimer = setTimeout(() => dialog.close(), opened.shrinksAt - performance.now());
  }
}

/** @param {Call | undefined} call */
function showBanner(call) {
  const banner = byId("banner");
  const movesSince = game?.moves.filter((move) => call && move.time > call.time).length ?? 0;
  banner.hidden = !call || movesSince > BANNER_MOVES;
  banner.dataset.status = call?.status;
  banner.replaceChildren(...(call ? callSummary(call) : []));
}

/** @param {Call} call */
function fillDialog({ word, who, card, why, right_play, steps, status }) {
  const apology =
    status === "withdrawn" ? ": the referee saw it wrong, and there was no foul." : "";
  dialog.dataset.status = status;
  setText("alert-word", word);
  setText("alert-who", who);
  setText("alert-status", STATUS_WORDS[status] + apology);
  byId("alert-why").replaceChildren(...withChips(why));
  byId("alert-card").replaceChildren(cardFace(card));
  byId("alert-right").replaceChildren(...withChips(right_play));
  byId("alert-steps-title").hidden = steps.length === 0;
  byId("alert-steps").replaceChildren(...steps.map((step) => html("li", {}, ...withChips(step))));
}

dialog.addEventListener("click", () => dialog.close());
byId("banner").addEventListener("click", () => reopen(bannerId));
