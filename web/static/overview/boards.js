// The open tables, from the public events alone, as a club's own scoreboard would have them.

import { cardFace, inLayout } from "../scripts/cards.js";
import { io } from "../vendor/socket.io.esm.min.js";

/**
 * @typedef {object} Board The fields that pages use: `docs/reference/http.md` has them all.
 * @property {number} id
 * @property {string} title
 * @property {string} style
 * @property {string} layout
 * @property {string} state
 * @property {Game} game
 * @property {(Parameters<typeof import("../scripts/standings.js").standingsTable>[0] & {games: number, result: string | null}) | null} match
 */

/**
 * @typedef {object} Game
 * @property {string} title
 * @property {{name: string}[]} players
 * @property {(string | null)[]} centre
 * @property {string | null} to_move
 * @property {{word: string, player: string, why: string, is_open: boolean}[]} calls
 * @property {string | null} result
 */

const CENTRE_SHOWN = 8; // Of Totit's many, enough to tell the table by.

/** @param {(boards: Board[]) => void} show It is given the oldest first, at every change. */
export function followTables(show) {
  /** @type {Map<number, Board>} */
  const boards = new Map();
  const take = (/** @type {Board[]} */ ...changed) => {
    for (const board of changed) boards.set(board.id, board);
    const open = [...boards.values()].filter(({ state }) => state !== "closed");
    show(open.sort((one, other) => one.id - other.id));
  };
  const socket = io("/boards", { transports: ["websocket", "polling"], tryAllTransports: true });
  socket.on("tables", (/** @type {{tables: Board[]}} */ { tables }) => {
    boards.clear();
    take(...tables);
  });
  socket.on("table", take);
  return socket;
}

/** @param {Board} board */
export function openCall({ game }) {
  return game.calls.filter(({ is_open }) => is_open).at(-1);
}

/** @param {Board} board */
export function centreOf({ layout, game }) {
  return inLayout(layout, () => game.centre.slice(0, CENTRE_SHOWN).map(cardFace));
}
