// Every open table at a glance, with the club's evening if one is under way.

import { showJoinLink } from "../access/join.js";
import { followEvening } from "../club/board.js";
import { whenShutOut } from "../scripts/asking.js";
import { cardFace, inLayout } from "../scripts/cards.js";
import { byId, html, nothing, onClick, render, repeat, setText } from "../scripts/dom.js";
import { tr, trp } from "../scripts/language.js";
import "../scripts/shell.js";
import { standingsTable } from "../scripts/standings.js";
import { centreOf, followTables, openCall } from "./boards.js";

/** @import { Board } from "./boards.js" */

/** @type {Record<string, string>} */
const STATES = {
  looking: tr("Waiting for the deal"),
  paused: tr("Paused"),
  lost: `⚠ ${tr("Camera lost")}`,
  ended: tr("Video ended"),
  failed: `⚠ ${tr("The referee has stopped")}`,
};

/** @type {Board[]} */
let open = [];
/** The tables of the evening's present round. @type {import("../shapes.js").SeatingJson[] | undefined} */
let round;

function show() {
  const isEvening = Boolean(round);
  byId("welcome").hidden = isEvening || open.length > 0;
  byId("open-tables").hidden = open.length === 0;
  byId("round").hidden = byId("evening-standings").hidden = !isEvening;
  document.body.classList.toggle("evening", isEvening);
  const tiles = repeat(open, ({ id }) => id, tile);
  render(tiles, byId("tables"));
}

/** @param {Board} board */
function tile(board) {
  const [{ id, title, style, state, game, match }, call] = [board, openCall(board)];
  const playing = game.to_move ? tr("{name} to play", { name: game.to_move }) : tr("Playing");
  const news = STATES[state] ?? match?.result ?? game.result ?? playing;
  const names = game.players.map(
    ({ name }, n) =>
      html`${n ? trp("between the items of a list", ", ") : nothing}<bdi>${name}</bdi>`,
  );
  const players = match?.games ? standingsTable(match) : html`<p>${names}</p>`;
  return html`<li class=${call ? "panel called" : "panel"}>
    <h2>
      <a href="/tables/${id}"><bdi>${title}</bdi></a>
    </h2>
    <p class="hint">${game.title} · ${style === "players" ? tr("players call") : tr("referee calls")}</p>
    <p class="now">${call ? html`<bdi>${call.word}</bdi> <bdi>${call.player}</bdi>` : news}</p>
    <div class="felt" dir="ltr">${centreOf(board)}</div>
    ${round?.some(({ table }) => table === id) ? nothing : players}
  </li>`;
}

followEvening((now) => ((round = now), show()));
const socket = followTables((boards) => {
  open = boards;
  byId("offline").hidden = true;
  show();
});
socket.on("disconnect", () => (byId("offline").hidden = false));
whenShutOut(socket, (problem) => setText("offline", problem));

onClick("show-on-tv", () => showJoinLink({ role: "viewer", title: tr("Every table, on a TV") }));
const italian = inLayout("italian", () => ["AD", "QH"].map(cardFace));
render([italian, ["JS", "KH", "7C"].map(cardFace)], byId("fan"));
