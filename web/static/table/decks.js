// The list of decks: choosing one, forgetting one, and undoing a correction.

import { ask, closeDialog, onClick, openDialog } from "./asking.js";
import { cardChip } from "./cards.js";
import { byId, html, setText } from "./dom.js";

/** @typedef {import("./shapes.js").Shelf} Shelf */

/** @type {Record<string, string>} */
const BUILT_IN_TITLES = { french: "Ordinary deck", italian: "Italian deck" };

/** @type {Shelf} */
let shelf;
/** The deck whose "Forget" has been pressed once. */
let doomed = "";

/** @param {Shelf} latest */
export function showDecks(latest) {
  shelf = latest;
  const inUse = shelf.decks.find(({ name }) => name === shelf.in_use);
  byId("camera-tools").hidden = false;
  setText("deck-in-use", inUse ? titleOf(inUse) : shelf.in_use);
  byId("decks-undo").hidden = !inUse?.corrections;
  const focused = byId("deck-list").contains(document.activeElement) && document.activeElement?.id;
  byId("deck-list").replaceChildren(...shelf.decks.map(deckRow));
  if (focused) (document.getElementById(focused) ?? byId("learn")).focus();
}

/** @param {string} news What has just happened, if anything. */
export function openDecks(news = "") {
  doomed = "";
  showDecks(shelf);
  setText("decks-news", news);
  openDialog("decks");
}

/**
 * @param {string} dialog The id of the dialog that asks.
 * @returns {Promise<boolean>} Whether a correction was undone.
 */
export async function undoCorrection(dialog) {
  const answer = await ask(dialog, "undo");
  if (!answer) return false;
  byId(`${dialog}-news`).replaceChildren(
    "The correction to ",
    sideChip(answer.card),
    " is undone.",
  );
  return true;
}

/** @param {string} side A card, or "back". */
export function sideChip(side) {
  return side === "back" ? "the back" : cardChip(side);
}

/** @param {import("./shapes.js").Deck} deck */
function titleOf({ name, built_in }) {
  return built_in ? BUILT_IN_TITLES[name] : name;
}

/**
 * @param {import("./shapes.js").Deck} deck
 * @param {number} place
 */
function deckRow(deck, place) {
  const { name, layout, built_in, playable, corrections } = deck;
  const facts = [
    `${shelf.layouts[layout].flat().length} cards`,
    !built_in && "learned",
    corrections && `${corrections} correction${corrections > 1 ? "s" : ""}`,
    !playable && "too few for this game",
  ];
  const radio = html("input", { id: `deck-${place}`, type: "radio", name: "deck" });
  Object.assign(radio, { checked: name === shelf.in_use, disabled: !playable });
  radio.addEventListener("change", async () => {
    setText("decks-news", "");
    if (!(await ask("decks", "choose", { name }))) showDecks(shelf);
  });
  const hint = html("span", { class: "hint" }, facts.filter(Boolean).join(", "));
  const label = html("label", { class: "option" }, radio, html("bdi", {}, titleOf(deck)), hint);
  return html("li", {}, label, !built_in && forgetButton(name, place));
}

/**
 * @param {string} name
 * @param {number} place
 */
function forgetButton(name, place) {
  const words = name === doomed ? "Really forget" : "Forget";
  const attributes = { id: `forget-${place}`, type: "button", "aria-label": `${words} ${name}` };
  const button = html("button", attributes, words);
  button.classList.toggle("grave", name === doomed);
  button.addEventListener("click", async () => {
    doomed = name === doomed ? "" : name;
    if (doomed) showDecks(shelf);
    else if (await ask("decks", "forget", { name })) setText("decks-news", `Forgot “${name}”.`);
  });
  return button;
}

onClick("open-decks", () => openDecks());
onClick("decks-close", () => closeDialog("decks"));
onClick("decks-undo", async () => (await undoCorrection("decks")) && byId("decks-close").focus());
