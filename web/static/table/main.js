// A live table's page.

import { useLayout } from "../scripts/cards.js";
import { playPictures } from "../scripts/pictures.js";
import { keepScreenOn } from "../scripts/wake_lock.js";
import { Coach } from "../teaching/coach.js";
import { showCalls } from "./call.js";
import { showSight } from "./camera.js";
import { showChallenge } from "./challenge.js";
import { showControls } from "./controls.js";
import { follow, isConnected, isTelevision, routes, state, tableId, visitor } from "./link.js";
import { showMatch } from "./match.js";
import { showMisfit } from "./misfit.js";
import { showMoves } from "./moves.js";
import { showQuestion } from "./question.js";
import { showLost, showStatus } from "./status.js";
import { forgetTaps, onRedraw, showTable } from "./taps.js";
import { markStep } from "./verdict.js";

// The other parts change many times a second, and redraw only what lies over the picture.
const OF_THE_GAME = ["terms", "status", "game", "match", "challenge"];

const coach = new Coach(tableId, visitor);
let gameId = 0;

/** @param {Partial<import("../shapes.js").TableStateJson>} changed */
function show(changed) {
  if (OF_THE_GAME.some((part) => part in changed)) {
    if (gameId !== state.game.id) forgetTaps();
    gameId = state.game.id;
    useLayout(state.terms.layout);
    showStatus();
    showControls();
    showTable();
    showMoves();
    showMisfit();
    showQuestion();
    showMatch();
    showCalls();
    showChallenge();
  } else if (state.status.phase === "looking") {
    showStatus();
  }
  showSight(state.sight, state.game.table);
  markStep();
  coach.update(state);
}

document.body.dataset.view = isTelevision || visitor.role === "viewer" ? "tv" : visitor.role;
keepScreenOn();
onRedraw(() => coach.update(state));
follow(show, showLost);
playPictures(`${routes}/picture.jpg`, () => {
  const isOn = isConnected && !state.terms.by_taps && state.status.phase !== "closed";
  return [...document.querySelectorAll("canvas")].filter((each) => isOn && each.matches(".live"));
});
