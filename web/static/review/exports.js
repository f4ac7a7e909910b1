// Offers a game as a file.

import { html, nothing } from "../scripts/dom.js";
import { tr } from "../scripts/language.js";
import { inform } from "../scripts/sheets.js";

const FORMATS = [
  [
    "html",
    tr("Report"),
    tr("One page with the fouls and their pictures, to send to the other players."),
  ],
  ["juse", tr("Archive"), tr("The whole game with its video, for Juse on another computer.")],
  ["txt", tr("Text record"), tr("Every move on a line, to read or edit.")],
  ["csv", "CSV", tr("A row for each move, for a spreadsheet.")],
  ["json", "JSON", tr("Moves, fouls and figures, for programs.")],
];

/** @param {import("../shapes.js").ReviewJson} review */
export function offerExports({ id, footage }) {
  const links = FORMATS.map(
    ([suffix, name, use]) =>
      html`<a class="button format" href="/page/library/games/${id}/export.${suffix}" download>
        <strong>${name}</strong> <span class="hint">${use}</span>
      </a>`,
  );
  const clips = tr("For a short video of a call, go to its move and choose “Save clip”.");
  inform(tr("Export"), [links, footage.length ? html`<p class="hint">${clips}</p>` : nothing]);
}
