// A game in which a change has left a later move impossible, so that judging stops there.

import { byId, html, render } from "../scripts/dom.js";
import { confirm } from "../scripts/forms.js";
import { tr } from "../scripts/language.js";
import { anchor } from "./moves.js";

/** @param {import("../shapes.js").ReviewJson} review */
export function drawImpossible({ steps, summary: { impossible } }) {
  byId("impossible").hidden = !impossible;
  if (!impossible) return;
  const link = html`<a href=${anchor(steps[impossible.step])}>${tr("Go to it")}</a>`;
  render(html`${impossible.words} ${link}`, byId("impossible"));
}

/** @param {string[]} warning Its paragraphs. */
export function askToSaveAnyway(warning) {
  return confirm(
    tr("This makes a later move impossible"),
    warning,
    tr("Save, and go to that move"),
  );
}
