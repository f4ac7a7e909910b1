// What the club's pages have round their content.

import { find, html, render } from "../scripts/dom.js";
import { tr } from "../scripts/language.js";
import "../scripts/shell.js";

const PAGES = [
  [tr("Evening"), "/club"],
  [tr("Roster"), "/club/roster"],
  [tr("League"), "/club/league"],
];

/** @param {import("../scripts/dom.js").Content} content */
export function showPage(content) {
  const tabs = PAGES.map(
    ([name, href]) =>
      html`<a href=${href} aria-current=${href === location.pathname ? "page" : "false"}>${name}</a>`,
  );
  render(
    [html`<nav class="tabs" aria-label=${tr("Club")}>${tabs}</nav>`, content],
    find(document, "main"),
  );
}
