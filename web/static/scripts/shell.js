// Puts the header on every page that loads this, with the places that its visitor may go.

import { watchFootage } from "../footage/warning.js";
import { peek, sleep } from "./asking.js";
import { find, html, nothing, render } from "./dom.js";
import { language, tr } from "./language.js";
import "./presses.js";

/**
 * @typedef {object} Visitor
 * @property {"referee" | "player" | "viewer" | "camera"} role
 * @property {number | null} table
 * @property {string | null} player Their name.
 */

const MOVED_MS = 4000; // Less than it takes to change tables.

/** Each place's name, its address, the addresses under it, and whether it is the referee's. */
const PLACES = /** @type {const} */ ([
  ["Tables", "/", /^\/($|tables)/, false],
  ["Set-up", "/setup", /^\/setup/, true],
  ["Club", "/club", /^\/club/, true],
  ["Games", "/games", /^\/(games|players)/, true],
  ["Learn", "/learn", /^\/(learn|rules)/, false],
  ["Settings", "/settings", /^\/settings/, true],
]);

const YEAR_SECONDS = 365 * 24 * 3600;

/** @param {{target: HTMLSelectElement}} event */
function pickLanguage({ target }) {
  document.cookie = `language=${target.value}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
  location.reload();
}

const languages = Object.entries(language.names).map(
  ([code, name]) =>
    html`<option value=${code} ?selected=${code === language.code}>${name}</option>`,
);
const header = html`<header class="site">
    <a class="brand" href="/"><img src="/static/icon.svg" alt="" />Juse</a>
    <nav aria-label="Juse"></nav>
    <select id="language" aria-label=${tr("Language")} @change=${pickLanguage}>
      <optgroup label=${tr("All but English are machine-translated")}>${languages}</optgroup>
    </select>
  </header>
  <aside id="footage-warning" class="panel" role="status" hidden></aside>`;
render(header, document.body, { renderBefore: document.body.firstChild });

/** Who is looking at the page. @type {Promise<Visitor>} */
export const visiting = peek("/page/visitor").then(
  (visitor) => visitor ?? { role: "viewer", table: null, player: null },
);

/**
 * A player's phone goes with them, when a round seats them at another table.
 * @param {number | null} table
 */
async function followPlayer(table) {
  let now = table;
  while (now === table) {
    await sleep(MOVED_MS);
    now = (await peek("/page/visitor"))?.table ?? table;
  }
  location.assign(`/tables/${now}`);
}

visiting.then(({ role, table }) => {
  document.body.dataset.role = role;
  if (role === "referee") watchFootage();
  if (role === "player" && location.pathname.startsWith("/tables/")) followPlayer(table);
  const links = PLACES.map(([name, href, within, isReferees]) => {
    if (isReferees && role !== "referee") return nothing;
    const here = within.test(location.pathname) ? "page" : "false";
    return html`<a href=${href} aria-current=${here}>${name}</a>`;
  });
  render(links, find(document, "header.site nav"));
});
