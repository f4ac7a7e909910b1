// Keeps the page in step with the service.

import { io } from "../vendor/socket.io.esm.min.js";
import { showCalls } from "./alert.js";
import { showSight, watchCamera } from "./camera.js";
import { offerCorrections } from "./correction.js";
import { showDecks } from "./decks.js";
import { showLesson } from "./lesson.js";
import { showMoves } from "./moves.js";
import { showQuestion } from "./question.js";
import { offerNewGame } from "./setup.js";
import { showDisconnected, showStatus } from "./status.js";
import { showTable } from "./table.js";

/** @typedef {import("./shapes.js").State} State */

/** Null while there is no connection. @type {State | null} */
let state = null;

/** @param {Partial<State>} changed */
function show(changed) {
  if (!state) return;
  if (changed.game || changed.status) {
    showStatus(state.status, state.game);
    showQuestion(state);
  }
  if (changed.game || "sight" in changed) showSight(state.sight, state.game.table);
  if (changed.shelf) {
    showDecks(changed.shelf);
    showLesson(changed.shelf);
  }
  if (changed.game) {
    showTable(state.game.table);
    showMoves(state.game);
    showCalls(state.game);
  }
}

const socket = io({ transports: ["websocket", "polling"], tryAllTransports: true });

socket.on("snapshot", (/** @type {State} */ snapshot) => {
  state = snapshot;
  show(snapshot);
});

socket.on("update", (/** @type {Partial<State> & {number: number}} */ update) => {
  if (!state || update.number <= state.number) return;
  if (update.number > state.number + 1) {
    socket.disconnect().connect(); // One was missed, and connecting brings a snapshot.
    return;
  }
  state = { ...state, ...update };
  show(update);
});

socket.on("disconnect", () => {
  state = null;
  showDisconnected();
});

offerNewGame();
offerCorrections(() => state);
watchCamera(() => state !== null);
