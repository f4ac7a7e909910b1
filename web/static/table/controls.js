// The row of controls, the menu behind it, and the keys.

import { showJoinLink } from "../access/join.js";
import { notify } from "../scripts/asking.js";
import { byId, onClick, setText } from "../scripts/dom.js";
import { tr } from "../scripts/language.js";
import { offer, targetOf } from "../scripts/sheets.js";
import { playArea } from "./camera.js";
import { offerCards } from "./correction.js";
import { openDecks } from "./decks.js";
import { askWhoLeaves, nameSeats } from "./fixes.js";
import { act, isReferee, players, state, tableId } from "./link.js";
import { askToClose, askToDealAgain, askToEndMatch } from "./match.js";
import { isSoundBlocked, isSoundOn, onSoundChange, setSound } from "./sound.js";

/** @typedef {import("../scripts/sheets.js").Offer} Offer */

export function showControls() {
  const { terms, status } = state;
  const isOn = isReferee && status.phase !== "closed";
  for (const id of ["undo", "invite", "more"]) byId(id).hidden = !isOn;
  byId("pause").hidden = !isOn || terms.by_taps || status.phase === "over";
  setText("pause-words", status.phase === "paused" ? tr("Resume") : tr("Pause"));
  byId("pause").classList.toggle("primary", status.phase === "paused");
  showSound();
}

function showSound() {
  const words = isSoundBlocked()
    ? tr("Tap for sound")
    : isSoundOn()
      ? tr("Sound on")
      : tr("Sound off");
  setText("sound", words);
  byId("sound").dataset.blocked = `${isSoundBlocked()}`;
}

function invite() {
  const { names, title } = state.terms;
  const seats = names.length ? names : players();
  /**
   * @param {string} words
   * @param {Omit<import("../access/join.js").Invitation, "title">} holder
   * @returns {Offer}
   */
  const link = (words, holder) => [words, () => showJoinLink({ ...holder, title: words })];
  offer(
    tr("Phones and TV for {table}", { table: title }),
    [
      ...seats.map((name) =>
        link(tr("{who}’s phone", { who: name }), { role: "player", table: tableId, player: name }),
      ),
      link(tr("A TV or a spectator"), { role: "viewer", table: tableId }),
      [tr("A TV that is plugged into this computer"), () => open(`/tables/${tableId}?tv`)],
      link(tr("A phone with all the referee’s controls"), { role: "referee" }),
    ],
    tr("Each joins by a QR code, with no app."),
  );
}

function more() {
  const { terms, game } = state;
  const isSilent = terms.style === "players";
  const style = isSilent ? "referee" : "players";
  offer(terms.title, [
    game.moves.length > 0 && [tr("The last card fell by accident"), () => act("accident")],
    game.table && [tr("A player leaves"), askWhoLeaves],
    game.table && [tr("Name or move the players"), nameSeats],
    [
      isSilent ? tr("Let the referee call the fouls") : tr("Let the players call the fouls"),
      () => act("style", { style }),
    ],
    state.sight && [tr("Change the play area"), () => playArea.begin()],
    !terms.by_taps && [tr("Teach it a card that it misreads"), offerCards],
    !terms.by_taps && [tr("Choose or learn a deck"), () => openDecks()],
    game.table && !isSilent && [tr("Review or correct this game"), () => open(`/games/${game.id}`)],
    [tr("Change the set-up"), () => location.assign(`/setup?table=${tableId}`)],
    [tr("Deal again"), askToDealAgain],
    game.table && [tr("End the match"), askToEndMatch],
    [tr("Close this table"), askToClose],
  ]);
}

/**
 * A key presses the button that names it, in the topmost dialog or else on the page.
 * @param {KeyboardEvent} event
 */
function press(event) {
  const target = targetOf(event);
  if (event.ctrlKey || event.metaKey || event.altKey || target.matches("input, textarea")) return;
  const key = CSS.escape(event.key === " " ? "Space" : event.key.toUpperCase());
  const within = target.closest("dialog") ?? document.querySelector("dialog[open]");
  const named = [...(within ?? document).querySelectorAll(`button[aria-keyshortcuts="${key}"]`)];
  const pressed = named.find((each) => each.getClientRects().length);
  if (!(pressed instanceof HTMLElement)) return;
  event.preventDefault();
  if (event.type === "keydown") pressed.click();
}

// The tap that lets a browser play sound must not also turn the sound off.
let wasBlocked = false;
byId("sound").addEventListener("pointerdown", () => (wasBlocked = isSoundBlocked()));
onClick("sound", () => {
  setSound(wasBlocked || isSoundBlocked() || !isSoundOn());
  wasBlocked = false;
  showSound();
});
onSoundChange(showSound);
onClick("undo", async () => {
  const answer = await act("undo");
  if (answer) notify(tr("Undone: {change}", { change: answer.undone ?? "" }));
});
onClick("pause", () => act(state.status.phase === "paused" ? "go-on" : "pause"));
onClick("invite", invite);
onClick("more", more);
// Some browsers click the focused button when the space bar comes up again.
for (const type of /** @type {const} */ (["keydown", "keyup"])) addEventListener(type, press);
