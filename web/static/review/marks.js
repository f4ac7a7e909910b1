// The things in a game that are worth going to, each with a sign that does not rest on colour.

import { html } from "../scripts/dom.js";
import { tr, trp } from "../scripts/language.js";

/** @type {Record<string, {sign: string, name: string}>} The weightiest first. */
export const MARKS = {
  failure: { sign: "×", name: tr("Impossible") },
  foul: { sign: "!", name: tr("Foul") },
  doubt: { sign: "!?", name: tr("Possible foul") },
  question: { sign: "?", name: tr("Question") },
  note: { sign: "i", name: trp("a remark on a move", "Note") },
  gap: { sign: "…", name: trp("a time when the camera did not see", "Gap") },
};

/** @param {string} kind */
export function mark(kind) {
  const { sign, name } = MARKS[kind];
  return html`<span class="mark ${kind}" role="img" aria-label=${name} title=${name}
    >${sign}</span
  >`;
}

/**
 * The weightiest kind of mark that a step has, if any.
 * @param {import("../shapes.js").StepJson} step
 */
export function markOf({ remarks, unsure }) {
  const kinds = remarks.map(({ kind }) => (kind === "comment" ? "note" : kind));
  if (unsure) kinds.push("question");
  return Object.keys(MARKS).find((kind) => kinds.some((each) => each === kind));
}
