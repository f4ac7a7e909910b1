// Keeps the page in step with its table, and carries what the page asks of it.

import { ask, peek, whenShutOut } from "../scripts/asking.js";
import { tr } from "../scripts/language.js";
import { visiting } from "../scripts/shell.js";
import { io } from "../vendor/socket.io.esm.min.js";

/** @typedef {import("../shapes.js").TableStateJson} State */

export const tableId = Number(location.pathname.split("/")[2]);
export const routes = `/page/tables/${tableId}`;
export const visitor = await visiting;
/** The laptop may drive a television, which is then given no controls. */
export const isTelevision = new URLSearchParams(location.search).has("tv");
export const isReferee = visitor.role === "referee" && !isTelevision;

/** The latest that was heard. Nothing is drawn before the first snapshot. @type {State} */
export let state;
export let isConnected = false;

/**
 * @param {(changed: Partial<State>) => void} show
 * @param {(why?: {headline: string, detail: string}) => void} showLost
 */
export function follow(show, showLost) {
  const socket = io({ transports: ["websocket", "polling"], tryAllTransports: true });
  const watch = async () => {
    const { problem } = await socket.emitWithAck("watch", tableId).catch(() => ({}));
    if (problem) showLost({ headline: tr("No such table"), detail: problem });
  };
  socket.on("connect", watch);
  socket.on("snapshot", (/** @type {State} */ snapshot) => {
    [state, isConnected] = [snapshot, true];
    show(snapshot);
    followName(show);
  });
  socket.on("update", (/** @type {Partial<State> & {number: number}} */ update) => {
    if (!isConnected || update.number <= state.number) return;
    if (update.number > state.number + 1) return watch(); // One was missed.
    state = { ...state, ...update };
    show(update);
    if (update.terms || update.match) followName(show);
  });
  socket.on("disconnect", () => {
    isConnected = false;
    showLost();
  });
  whenShutOut(socket, (detail) => showLost({ headline: tr("This link no longer works"), detail }));
}

/**
 * A player may have been given another name.
 * @param {(changed: State) => void} show
 */
async function followName(show) {
  const now = visitor.player && ownSeat() === null ? await peek("/page/visitor") : null;
  if (!now || now.player === visitor.player) return;
  visitor.player = now.player;
  show(state);
}

/** Requests go one at a time, so that quick taps arrive in order. @type {Promise<unknown>} */
let last = Promise.resolve();
/** What this page's own last act led to, which its socket may not have told it yet. */
let own = { game: 0, user_entries: 0 };

/**
 * @param {string} name One of those in `web/routes/acts.py`.
 * @param {object} [fields]
 * @param {import("../scripts/asking.js").Asking} [options]
 * @returns {Promise<import("../shapes.js").ActedJson | null>} Null after a refusal, which is shown.
 */
export function act(name, fields = {}, options = {}) {
  const { id: game, user_entries: seen } = state.game;
  const done = last.then(async () => {
    const user_entries = Math.max(seen, own.game === game ? own.user_entries : 0);
    const answer = await ask(`${routes}/acts/${name}`, { game, user_entries, ...fields }, options);
    if (answer) own = { game, user_entries: answer.user_entries };
    return answer;
  });
  last = done;
  return done;
}

/** The players of the present game, by seat. */
export function players() {
  return state.game.table?.seats.map(({ name }) => name) ?? [];
}

/** The seat of a player who is looking, in the present game. */
export function ownSeat() {
  const seat = players().findIndex((name) => name === visitor.player);
  return seat < 0 ? null : seat;
}
