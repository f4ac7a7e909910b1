// Teaching the deck a card that is misread: pick it on the picture, and say which it is.

import { ask, notify } from "../scripts/asking.js";
import { cardLabel, cardName } from "../scripts/cards.js";
import { byId, find, html, nothing, svg } from "../scripts/dom.js";
import { tr, trp } from "../scripts/language.js";
import { middleOf } from "../scripts/overlay.js";
import { pickCard } from "../scripts/picker.js";
import { closeButton, openSheet } from "../scripts/sheets.js";
import { routes, state } from "./link.js";

/** @typedef {import("../shapes.js").SightJson["cards"][number]} Seen */

const LABEL_HEIGHT_SHARE = 1 / 22; // Of the picture's longer side: it is shown small here.

/** Holds the picture still, with a button on each card. */
export function offerCards() {
  const picture = /** @type {HTMLCanvasElement} */ (byId("picture"));
  const { width, height } = picture;
  const still = document.createElement("canvas");
  Object.assign(still, { width, height, role: "img", ariaLabel: tr("The table") });
  still.getContext("2d")?.drawImage(picture, 0, 0);
  const size = state.sight?.size ?? [1, 1];
  const cards = [...(state.sight?.cards ?? [])].sort(
    (one, other) => middleOf(one.corners).x - middleOf(other.corners).x,
  );
  const labelHeight = Math.max(...size) * LABEL_HEIGHT_SHARE;
  const targets = cards.map((seen) =>
    target(seen, labelHeight, () => (dialog.close(), pick(seen))),
  );
  const body = html`<p>
      ${cards.length ? tr("Pick the card that is misread.") : tr("No card is in view.")}
    </p>
    <div class="screen">
      ${still}<svg class="targets" viewBox="0 0 ${size.join(" ")}">${targets}</svg>
    </div>
    <div class="choices">${closeButton(tr("Cancel"))}</div>`;
  const dialog = openSheet(tr("Teach it a card"), body, "wide");
  if (cards.length) find(dialog, ".targets > g").focus();
}

/** @param {string} side A card, or "back". */
export function sideName(side) {
  return side === "back"
    ? trp("of a card", "the back")
    : tr("the {card}", { card: cardName(side) });
}

/**
 * @param {Seen} seen
 * @param {number} labelHeight
 * @param {() => void} choose
 */
function target(seen, labelHeight, choose) {
  const face = seen.card ? cardName(seen.card) : tr("unknown");
  const label = seen.face_up
    ? tr("The card read as {card}", { card: face })
    : tr("The card read as a back");
  const { x, y } = middleOf(seen.corners);
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    choose();
  };
  return svg`<g role="button" tabindex="0" aria-label=${label}
    @click=${choose} @keydown=${onKey}>
    <polygon points=${seen.corners.join(" ")} />
    ${seen.face_up ? cardLabel(seen.card, x, y, labelHeight) : nothing}
  </g>`;
}

/** @param {Seen} seen */
async function pick(seen) {
  const { x, y } = middleOf(seen.corners);
  const answer = await ask(`${routes}/deck/pick`, { x: Math.round(x), y: Math.round(y) });
  if (!answer) return;
  const crop = html`<img
    src="/page/decks/picks/${answer.pick}.jpg"
    alt=${tr("The card that was picked")}
  />`;
  const others = { back: tr("Face down") };
  const card = await pickCard(tr("Which card is this?"), state.terms.cards, others, crop);
  if (card && (await ask(`${routes}/deck/correct`, { pick: answer.pick, card }))) {
    notify(
      tr("That card is {card} from now on. “Choose or learn a deck” can undo this.", {
        card: sideName(card),
      }),
    );
  }
}
