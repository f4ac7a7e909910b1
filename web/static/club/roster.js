// The saved players: adding, renaming, merging and forgetting them.

import { ask } from "../scripts/asking.js";
import { html, repeat } from "../scripts/dom.js";
import { field, nameInput, openForm, select } from "../scripts/forms.js";
import { tr } from "../scripts/language.js";
import { inform, offer } from "../scripts/sheets.js";
import { withCommas } from "../scripts/lists.js";
import { askToAddPlayers } from "./adding.js";
import { showPage } from "./frame.js";
import { byName } from "./parts.js";

/** @import { MemberJson } from "../shapes.js" */

/** @type {MemberJson[]} */
let players = [];

async function show() {
  players = byName((await ask("/api/v1/players"))?.players ?? players);
  const rows = repeat(players, ({ id }) => id, row);
  showPage(html`<header class="line">
      <h1>${tr("Roster")}</h1>
      <button class="primary" @click=${async () => (await askToAddPlayers()) && show()}>${tr("Add players")}</button>
    </header>
    <p class="hint" ?hidden=${players.length > 0}>
      ${tr("Nobody yet. Paste a class list, or take it from a spreadsheet.")}
    </p>
    <ul class="roster">${rows}</ul>`);
}

/** @param {MemberJson} player */
function row(player) {
  const games = `/games?${new URLSearchParams({ player: player.name })}`;
  const choose = () =>
    offer(player.name, [
      [tr("Their games"), () => location.assign(games)],
      [tr("Rename"), () => askToRename(player).then(show)],
      players.length > 1 && [
        tr("Merge with another spelling"),
        () => askToMerge(player).then(show),
      ],
      [tr("Forget this player"), () => askToForget(player).then(show)],
    ]);
  return html`<li><button @click=${choose}><bdi>${player.name}</bdi></button></li>`;
}

/** @param {MemberJson} player */
function askToRename({ id, name }) {
  const fields = () => field(tr("Name, in all their games"), nameInput(name, { name: "name" }));
  return openForm(tr("Rename {name}", { name }), fields, { label: tr("Rename") }, (form, problem) =>
    ask(`/page/club/players/${id}`, { name: form.get("name") }, { method: "PATCH", problem }),
  );
}

/** @param {MemberJson} player */
function askToMerge({ id, name }) {
  const others = players.filter((each) => each.id !== id).map((each) => [each.id, each.name]);
  const fields = () => [
    field(tr("The spelling to keep"), select(others, undefined, { name: "into" })),
    html`<p>${tr("All the games of {name} become that player’s. It cannot be undone.", { name })}</p>`,
  ];
  return openForm(
    tr("Merge {name}", { name }),
    fields,
    { label: tr("Merge"), danger: true },
    (form, problem) =>
      ask(`/page/club/players/${id}/merge`, { into: Number(form.get("into")) }, { problem }),
  );
}

/** @param {MemberJson} player */
async function askToForget({ id, name }) {
  const fields = () => html`<p>
      ${tr("The name goes from every game, title and comment, with their practice. The others keep their games and results. It cannot be undone, and it does not reach backups that you have made.")}
    </p>
    <label class="option">
      <input name="pictures" type="checkbox" />${tr("Delete the pictures and video of those games too")}
    </label>`;
  /** @type {string[]} */
  let left = [];
  await openForm(
    tr("Forget {name}?", { name }),
    fields,
    { label: tr("Forget"), danger: true },
    async (form, problem) => {
      const body = { pictures: form.has("pictures") };
      const answer = await ask(`/page/club/players/${id}`, body, { method: "DELETE", problem });
      left = answer?.left ?? [];
      return answer;
    },
  );
  const words = tr(
    "These decks, saved games, videos or open tables are still called after them: {titles}.",
    { titles: withCommas(left) },
  );
  if (left.length) inform(tr("Some things are yours to remove"), html`<p>${words}</p>`);
}

show();
