// The saved players: adding, renaming, merging and forgetting them.

import { ask } from "../scripts/asking.js";
import { html, repeat } from "../scripts/dom.js";
import { field, nameInput, openForm, select } from "../scripts/forms.js";
import { inform, offer } from "../scripts/sheets.js";
import { askToAddPlayers } from "./adding.js";
import { showPage } from "./frame.js";

/** @import { MemberJson } from "../shapes.js" */

/** @type {MemberJson[]} */
let players = [];

async function show() {
  players = (await ask("/api/v1/players"))?.players ?? players;
  const rows = repeat(players, ({ id }) => id, row);
  showPage(html`<header class="line">
      <h1>Roster</h1>
      <button class="primary" @click=${async () => (await askToAddPlayers()) && show()}>Add players</button>
    </header>
    <p class="hint" ?hidden=${players.length > 0}>
      Nobody yet. Paste a class list, or take it from a spreadsheet.
    </p>
    <ul class="roster">${rows}</ul>`);
}

/** @param {MemberJson} player */
function row(player) {
  const games = `/games?${new URLSearchParams({ player: player.name })}`;
  const choose = () =>
    offer(player.name, [
      ["Their games", () => location.assign(games)],
      ["Rename", () => askToRename(player).then(show)],
      players.length > 1 && ["Merge with another spelling", () => askToMerge(player).then(show)],
      ["Forget this player", () => askToForget(player).then(show)],
    ]);
  return html`<li><button @click=${choose}><bdi>${player.name}</bdi></button></li>`;
}

/** @param {MemberJson} player */
function askToRename({ id, name }) {
  const fields = () => field("Name, in all their games", nameInput(name, { name: "name" }));
  return openForm(`Rename ${name}`, fields, { label: "Rename" }, (form, problem) =>
    ask(`/page/club/players/${id}`, { name: form.get("name") }, { method: "PATCH", problem }),
  );
}

/** @param {MemberJson} player */
function askToMerge({ id, name }) {
  const others = players.filter((each) => each.id !== id).map((each) => [each.id, each.name]);
  const fields = () => [
    field("The spelling to keep", select(others, undefined, { name: "into" })),
    html`<p>All the games of ${name} become that player’s. It cannot be undone.</p>`,
  ];
  return openForm(`Merge ${name}`, fields, { label: "Merge", danger: true }, (form, problem) =>
    ask(`/page/club/players/${id}/merge`, { into: Number(form.get("into")) }, { problem }),
  );
}

/** @param {MemberJson} player */
async function askToForget({ id, name }) {
  const fields = () => html`<p>
      The name goes from every game, title and comment, with their practice. The others keep their
      games and results. It cannot be undone, and it does not reach backups that you have made.
    </p>
    <label class="option">
      <input name="pictures" type="checkbox" />Delete the pictures and video of those games too
    </label>`;
  /** @type {string[]} */
  let left = [];
  await openForm(
    `Forget ${name}?`,
    fields,
    { label: "Forget", danger: true },
    async (form, problem) => {
      const body = { pictures: form.has("pictures") };
      const answer = await ask(`/page/club/players/${id}`, body, { method: "DELETE", problem });
      left = answer?.left ?? [];
      return answer;
    },
  );
  const words = `These decks, saved games, videos or open tables are still called after them: ${left.join(", ")}.`;
  if (left.length) inform("Some things are yours to remove", html`<p>${words}</p>`);
}

show();
