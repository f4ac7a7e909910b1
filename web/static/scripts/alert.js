// The call: large when it is made, and a banner once it is dismissed or play goes on.

import { middleOf } from "./camera.js";
import { cardFace, withChips } from "./cards.js";
import { byId, html, setText, svg } from "./dom.js";

/** @typedef {import("./shapes.js").Call} Call */

// However fast play goes on, the room needs this long to look up and read.
const READING_MS = 8000;
// After this many more moves a call is history, and its banner gives the room back.
const BANNER_MOVES = 12;
// The picture closes in until it is this many card lengths wide: near enough to read the card, and
// wide enough to show the pile where it belonged.
const CLOSE_UP_CARD_LENGTHS = 8;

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
  byId("alert-picture").replaceChildren(picture ? closeUp(id, picture) : "");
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

/**
 * The table at the moment of the foul, with the card ringed.
 * @param {number} id
 * @param {NonNullable<Call["picture"]>} picture
 */
function closeUp(id, { size: [width, height], corners }) {
  const { x, y } = middleOf(corners);
  const radius = Math.max(1, ...corners.map(([cx, cy]) => Math.hypot(cx - x, cy - y)));
  const share = Math.min(1, (2 * radius * CLOSE_UP_CARD_LENGTHS) / width);
  const edge = (/** @type {number} */ middle, /** @type {number} */ whole) =>
    Math.max(0, Math.min(middle - (whole * share) / 2, whole * (1 - share)));
  const viewBox = [edge(x, width), edge(y, height), width * share, height * share].join(" ");
  const ring = { cx: x, cy: y, r: radius * 1.25 };
  return svg(
    "svg",
    { viewBox, role: "img", "aria-label": "The table at that moment, with the card ringed" },
    svg("image", { href: `/page/games/${game?.id}/calls/${id}.jpg`, width, height }),
    svg("circle", { class: "halo", ...ring }),
    svg("circle", ring),
  );
}

dialog.addEventListener("click", () => dialog.close());
byId("banner").addEventListener("click", () => reopen(bannerId));
