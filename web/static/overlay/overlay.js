// The tables over a stream's picture. With ?table=ID it shows only that one.

import { centreOf, followTables, openCall } from "../overview/boards.js";
import { byId, html, nothing, render } from "../scripts/dom.js";
import { COUNTED } from "../scripts/standings.js";

const only = Number(new URLSearchParams(location.search).get("table"));

/** @param {import("../overview/boards.js").Board} board */
function strip(board) {
  const [{ title, game, match }, call] = [board, openCall(board)];
  const players = game.players.map(({ name }) => {
    const standing = match?.games ? match.standings.find(({ player }) => player === name) : null;
    const figure =
      match && standing
        ? html`<span class="tag">${standing[COUNTED[match.ranks_by][1]]}</span>`
        : nothing;
    return html`<span class=${name === game.to_move ? "to-move" : ""}><bdi>${name}</bdi>${figure}</span>`;
  });
  return html`<section>
    ${call ? html`<p class="call"><strong>${call.word}</strong> ${call.why}</p>` : nothing}
    <div class="strip">
      <h2><bdi>${title}</bdi></h2>
      <div class="centre">${centreOf(board)}</div>
      ${players}
      <span class="ending">${match?.result ?? game.result}</span>
    </div>
  </section>`;
}

const socket = followTables((boards) =>
  render(boards.filter(({ id }) => !only || id === only).map(strip), byId("tables")),
);
socket.on("disconnect", () => render(nothing, byId("tables")));
