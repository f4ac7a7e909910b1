// Teaching the deck a card that is misread: pick it on the picture, and say which it is.

import { ask, notify } from "../scripts/asking.js";
import { cardLabel, cardName } from "../scripts/cards.js";
import { button, byId, html, svg } from "../scripts/dom.js";
import { middleOf } from "../scripts/overlay.js";
import { pickCard } from "../scripts/picker.js";
import { openSheet } from "../scripts/sheets.js";
import { routes, state } from "./link.js";

/** @typedef {import("./shapes.js").Sight["cards"][number]} Seen */

const LABEL_HEIGHT_SHARE = 1 / 22; // Of the picture's longer side: it is shown small here.

/** Holds the picture still, with a button on each card. */
export function offerCards() {
  const { width, height } = /** @type {HTMLCanvasElement} */ (byId("picture"));
  const still = html("canvas", { width, height, role: "img", "aria-label": "The table" });
  /** @type {HTMLCanvasElement} */ (still)
    .getContext("2d")
    ?.drawImage(/** @type {HTMLCanvasElement} */ (byId("picture")), 0, 0);
  const size = state.sight?.size ?? [1, 1];
  const cards = [...(state.sight?.cards ?? [])].sort(
    (one, other) => middleOf(one.corners).x - middleOf(other.corners).x,
  );
  const labelHeight = Math.max(...size) * LABEL_HEIGHT_SHARE;
  const targets = cards.map((seen) =>
    target(seen, labelHeight, () => (dialog.close(), pick(seen))),
  );
  const marks = svg("svg", { class: "targets", viewBox: `0 0 ${size.join(" ")}` }, ...targets);
  const dialog = openSheet(
    "Teach it a card",
    html("p", {}, cards.length ? "Pick the card that is misread." : "No card is in view."),
    html("div", { class: "screen" }, still, marks),
    html(
      "div",
      { class: "choices" },
      button({}, () => dialog.close(), "Cancel"),
    ),
  );
  dialog.classList.add("wide");
  targets[0]?.focus();
}

/** @param {string} side A card, or "back". */
export function sideName(side) {
  return `the ${side === "back" ? side : cardName(side)}`;
}

/**
 * @param {Seen} seen
 * @param {number} labelHeight
 * @param {() => void} choose
 */
function target(seen, labelHeight, choose) {
  const readAs = seen.face_up ? (seen.card ? cardName(seen.card) : "unknown") : "a back";
  const { x, y } = middleOf(seen.corners);
  const group = svg(
    "g",
    { role: "button", tabindex: 0, "aria-label": `The card read as ${readAs}` },
    svg("polygon", { points: seen.corners.join(" ") }),
    seen.face_up && cardLabel(seen.card, x, y, labelHeight),
  );
  group.addEventListener("click", choose);
  group.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    choose();
  });
  return group;
}

/** @param {Seen} seen */
async function pick(seen) {
  const { x, y } = middleOf(seen.corners);
  const answer = await ask(`${routes}/deck/pick`, { x: Math.round(x), y: Math.round(y) });
  if (!answer) return;
  const src = `/page/decks/picks/${answer.pick}.jpg`;
  const crop = html("img", { src, alt: "The card that was picked" });
  const card = await pickCard(
    "Which card is this?",
    state.terms.cards,
    { back: "Face down" },
    crop,
  );
  if (card && (await ask(`${routes}/deck/correct`, { pick: answer.pick, card }))) {
    notify(`That card is ${sideName(card)} from now on. “Choose or learn a deck” can undo this.`);
  }
}
