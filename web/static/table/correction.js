// Correcting a card's name: pick it on the picture, and say which it is.

import { ask, closeDialog, onClick, openDialog } from "./asking.js";
import { middleOf } from "./camera.js";
import { cardChip, cardLabel, cardName } from "./cards.js";
import { sideChip, undoCorrection } from "./decks.js";
import { byId, html, setText, svg } from "./dom.js";

/** @typedef {import("./shapes.js").Sight} Sight */
/** @typedef {Sight["cards"][number]} Seen */

const LABEL_HEIGHT_SHARE = 1 / 22; // Of the picture's longer side: it is shown small here.

/** @param {() => import("./shapes.js").State | null} currentState */
export function offerCorrections(currentState) {
  const rowsInUse = () => {
    const shelf = currentState()?.shelf;
    const deck = shelf?.decks.find(({ name }) => name === shelf.in_use);
    return deck && shelf?.layouts[deck.layout];
  };
  onClick("correct", () => offerCards(currentState()?.sight ?? null, rowsInUse() ?? []));
  onClick("correction-close", () => closeDialog("correction"));
  onClick("correction-undo", async () => {
    if (await undoCorrection("correction")) showStep("");
  });
  // Not "click": the outlines are drawn afresh between a press and its release.
  byId("overlay").addEventListener("pointerup", ({ target }) => {
    const [sight, rows] = [currentState()?.sight, rowsInUse()];
    const place = target instanceof SVGPolygonElement && target.dataset.place;
    if (!place || !sight || !rows) return;
    offerCards(sight, rows);
    pick(sight.cards[Number(place)], rows);
  });
}

/**
 * Holds the picture still, with a button on each card.
 * @param {Sight | null} sight
 * @param {string[][]} rows
 */
function offerCards(sight, rows) {
  const live = /** @type {HTMLCanvasElement} */ (byId("picture"));
  const still = /** @type {HTMLCanvasElement} */ (byId("correction-picture"));
  Object.assign(still, { width: live.width, height: live.height });
  still.getContext("2d")?.drawImage(live, 0, 0);
  const [width, height] = sight?.size ?? [1, 1];
  const cards = [...(sight?.cards ?? [])].sort(
    (one, other) => middleOf(one.corners).x - middleOf(other.corners).x,
  );
  const buttons = cards.map((seen) =>
    cardButton(seen, Math.max(width, height) * LABEL_HEIGHT_SHARE, rows),
  );
  byId("correction-targets").setAttribute("viewBox", `0 0 ${width} ${height}`);
  byId("correction-targets").replaceChildren(...buttons);
  setText(
    "correction-news",
    cards.length ? "Pick the card that is misread." : "No card is in view.",
  );
  openDialog("correction");
  showStep("pick");
  buttons[0]?.focus();
}

/**
 * @param {Seen} seen
 * @param {number} labelHeight
 * @param {string[][]} rows
 */
function cardButton(seen, labelHeight, rows) {
  const readAs = seen.face_up ? (seen.card ? cardName(seen.card) : "unknown") : "a back";
  const { x, y } = middleOf(seen.corners);
  const button = svg(
    "g",
    { role: "button", tabindex: 0, "aria-label": `The card read as ${readAs}` },
    svg("polygon", { points: seen.corners.join(" ") }),
    seen.face_up && cardLabel(seen.card, x, y, labelHeight),
  );
  button.addEventListener("click", () => pick(seen, rows));
  button.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    pick(seen, rows);
  });
  return button;
}

/**
 * @param {Seen} seen
 * @param {string[][]} rows
 */
async function pick(seen, rows) {
  const { x, y } = middleOf(seen.corners);
  const answer = await ask("correction", "pick", { x: Math.round(x), y: Math.round(y) });
  if (!answer) return;
  const nameButton = (/** @type {string} */ card) => {
    const button = html(
      "button",
      { type: "button" },
      card === "back" ? "Face down" : cardChip(card),
    );
    button.addEventListener("click", async () => {
      if (!(await ask("correction", "correct", { pick: answer.pick, card }))) return;
      byId("correction-news").replaceChildren("That card is ", sideChip(card), " from now on.");
      showStep("undo");
    });
    return button;
  };
  byId("correction-crop").setAttribute("src", `/page/decks/picks/${answer.pick}.jpg`);
  byId("correction-names").replaceChildren(
    ...[...rows, ["back"]].map((row) => html("div", {}, ...row.map(nameButton))),
  );
  setText("correction-news", "Which card is this?");
  showStep("name");
  byId("correction-names").querySelector("button")?.focus();
}

/** @param {"pick" | "name" | "undo" | ""} shown */
function showStep(shown) {
  for (const step of ["pick", "name", "undo"]) byId(`correction-${step}`).hidden = step !== shown;
  byId("correction-close").focus();
}
