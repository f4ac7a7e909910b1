// Draws a rule's examples: a card, and the places that it may and may not go.

import { cardBack, cardFace, emptyPlace } from "../scripts/cards.js";
import { html } from "../scripts/dom.js";
import { tr } from "../scripts/language.js";

/** @param {import("../shapes.js").RuleJson} rule */
export function drawFigures({ figures }) {
  return html`<div class="figures">${figures.map(drawFigure)}</div>`;
}

/** @param {import("../shapes.js").FigureJson} figure */
function drawFigure({ caption, card, choices }) {
  return html`<figure class="figure">
    <div class="spot">${cardFace(card)}<span>${caption}</span></div>
    <span class="arrow" aria-hidden="true">→</span> ${choices.map(drawChoice)}
  </figure>`;
}

/** @param {import("../shapes.js").FigureChoiceJson} choice */
function drawChoice({ label, top, allowed, draws }) {
  const bare = draws ? cardBack(tr("the draw pile")) : emptyPlace(tr("a bare place"));
  const [kind, verdict, sign] = allowed ? ["allowed", tr("allowed"), "✓"] : ["refused", tr("a foul"), "✗"];
  return html`<div class="spot ${kind}">
    ${top ? cardFace(top) : bare}<span>${label}</span>
    <b class="verdict" role="img" aria-label=${verdict}>${sign}</b>
  </div>`;
}

/**
 * @param {string[]} codes
 * @param {(code: string) => string} [classOf]
 */
export function drawCards(codes, classOf = () => "") {
  return html`<ol class="card-row">
    ${codes.map((code) => html`<li class=${classOf(code)}>${cardFace(code)}</li>`)}
  </ol>`;
}

/** @param {string[]} steps */
export function numbered(steps) {
  return html`<ol>
    ${steps.map((step) => html`<li>${step}</li>`)}
  </ol>`;
}
