// Puts the header on every page that loads this, with the places that its visitor may go.

import { watchFootage } from "../footage/warning.js";
import { peek, sleep } from "./asking.js";
import { find, html, nothing, render } from "./dom.js";
import { language, tr } from "./language.js";
import "./presses.js";
import { offer } from "./sheets.js";

/**
 * @typedef {object} Visitor
 * @property {"referee" | "player" | "viewer" | "camera"} role
 * @property {number | null} table
 * @property {string | null} player Their name.
 */

const MOVED_MS = 4000; // Less than it takes to change tables.

/** Each place's name, its address, the addresses under it, and whether it is the referee's. */
const PLACES = /** @type {const} */ ([
  [tr("Tables"), "/", /^\/($|tables)/, false],
  [tr("Set-up"), "/setup", /^\/setup/, true],
  [tr("Club"), "/club", /^\/club/, true],
  [tr("Games"), "/games", /^\/(games|players)/, true],
  [tr("Learn"), "/learn", /^\/(learn|rules)/, false],
  [tr("Settings"), "/settings", /^\/settings/, true],
]);

const YEAR_SECONDS = 365 * 24 * 3600;

/** @param {string} code */
function pickLanguage(code) {
  document.cookie = `language=${code}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
  location.reload();
}

function offerLanguages() {
  /** @type {import("./sheets.js").Offer[]} */
  const languages = Object.entries(language.names).map(([code, name]) => [
    html`<bdi lang=${code} aria-current=${code === language.code}>${name}</bdi>`,
    () => pickLanguage(code),
  ]);
  const hint = tr(
    "All but English are machine-translated, and may have mistakes. To improve one, read {file}, which comes with Juse.",
    { file: "docs/languages.md" },
  );
  offer(tr("Language"), languages, hint);
}

const header = html`<header class="site">
    <a class="brand" href="/"><img src="/static/icon.svg" alt="" />${tr("Juse")}</a>
    <nav aria-label=${tr("Juse")}></nav>
    <button id="language" aria-label=${tr("Language")} @click=${offerLanguages}>
      <svg viewBox="-12 -12 24 24" aria-hidden="true">
        <circle r="10" />
        <ellipse rx="4.5" ry="10" />
        <path d="M-10 0H10" />
      </svg>
      <span>${language.names[language.code]}</span>
    </button>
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
