// Every open table at a glance. It uses only the public events, as a club's scoreboard would.

import { showJoinLink } from "../access/join.js";
import { whenShutOut } from "../scripts/asking.js";
import { cardFace, inLayout } from "../scripts/cards.js";
import { byId, html, onClick, render, repeat, setText } from "../scripts/dom.js";
import "../scripts/shell.js";
import { standingsTable } from "../scripts/standings.js";
import { io } from "../vendor/socket.io.esm.min.js";

/**
 * @typedef {object} Board The fields that this page uses: `docs/http.md` has them all.
 * @property {number} id
 * @property {string} title
 * @property {string} style
 * @property {string} layout
 * @property {string} state
 * @property {Game} game
 * @property {(Parameters<typeof standingsTable>[0] & {games: number, result: string | null}) | null} match
 */

/**
 * @typedef {object} Game
 * @property {string} title
 * @property {{name: string}[]} players
 * @property {(string | null)[]} centre
 * @property {string | null} to_move
 * @property {{word: string, player: string, is_open: boolean}[]} calls
 * @property {string | null} result
 */

const CENTRE_SHOWN = 8; // Of Totit's many, enough to tell the table by.

/** @type {Record<string, string>} */
const STATES = {
  looking: "Waiting for the deal",
  paused: "Paused",
  lost: "⚠ Camera lost",
  ended: "Video ended",
  failed: "⚠ The referee has stopped",
};

/** @type {Map<number, Board>} */
const boards = new Map();

function show() {
  const open = [...boards.values()].filter(({ state }) => state !== "closed");
  byId("welcome").hidden = open.length > 0;
  byId("open-tables").hidden = open.length === 0;
  open.sort((one, other) => one.id - other.id);
  const tiles = repeat(open, ({ id }) => id, tile);
  render(tiles, byId("tables"));
}

/** @param {Board} board */
function tile({ id, title, style, layout, state, game, match }) {
  const call = game.calls.filter(({ is_open }) => is_open).at(-1);
  const playing = game.to_move ? `${game.to_move} to play` : "Playing";
  const news = STATES[state] ?? match?.result ?? game.result ?? playing;
  const centre = inLayout(layout, () => game.centre.slice(0, CENTRE_SHOWN).map(cardFace));
  const names = game.players.map(({ name }) => name).join(", ");
  return html`<li class=${call ? "panel called" : "panel"}>
    <h2>
      <a href="/tables/${id}"><bdi>${title}</bdi></a>
    </h2>
    <p class="hint">${game.title} · ${style === "players" ? "players call" : "referee calls"}</p>
    <p class="now">${call ? `${call.word} ${call.player}` : news}</p>
    <div class="felt">${centre}</div>
    ${match?.games ? standingsTable(match) : html`<p>${names}</p>`}
  </li>`;
}

const socket = io("/api/v1", { transports: ["websocket", "polling"], tryAllTransports: true });
socket.on("tables", (/** @type {{tables: Board[]}} */ { tables }) => {
  boards.clear();
  for (const board of tables) boards.set(board.id, board);
  byId("offline").hidden = true;
  show();
});
socket.on("table", (/** @type {Board} */ board) => {
  boards.set(board.id, board);
  show();
});
socket.on("disconnect", () => (byId("offline").hidden = false));
whenShutOut(socket, (problem) => setText("offline", problem));

onClick("show-on-tv", () => showJoinLink({ role: "viewer", title: "Every table, on a TV" }));
const italian = inLayout("italian", () => ["AD", "QH"].map(cardFace));
render([italian, ["JS", "KH", "7C"].map(cardFace)], byId("fan"));
