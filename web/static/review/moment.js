// Everything about one move: the verdict, what else was open, and what the camera saw.

import { withChips } from "../scripts/cards.js";
import { byId, html, keyed, nothing, render } from "../scripts/dom.js";
import { tr, trDrawn, trp } from "../scripts/language.js";
import { clock, dotted, percent } from "../scripts/words.js";
import { rulesAddress } from "../teaching/choice.js";
import { mark } from "./marks.js";

/** @typedef {import("../shapes.js").ReviewJson} Review */
/** @typedef {import("../shapes.js").StepJson} Step */

/**
 * @typedef {object} Actions
 * @property {() => unknown} correct
 * @property {() => unknown} insert
 * @property {() => unknown} remove
 * @property {() => unknown} undo
 * @property {() => unknown} copyLink
 * @property {(event: import("../shapes.js").StepJson["event"]) => unknown} settle Says that the move was this.
 */

const THE_DEAL = html`<div>
  <h2>${tr("The deal")}</h2>
  <p class="hint">${tr("Step through with the buttons or the arrow keys, or go straight to a foul.")}</p>
</div>`;

/**
 * @param {Review} review
 * @param {number} index
 * @param {Actions} actions
 */
export function drawMoment(review, index, actions) {
  const step = review.steps[index];
  const lastEdit = review.edits.findLast(({ changed, undone }) => changed && !undone);
  const [isDeal, canUndo] = [!step, lastEdit?.kind === "correction"];
  const tools = html`<div class="tools">
    <button ?hidden=${!(step || review.deal.centre.length)} @click=${actions.correct}>
      ${isDeal ? tr("Correct the deal") : trp("a button: put a move right", "Correct")}
    </button>
    <button @click=${actions.insert}>${isDeal ? tr("Insert a move") : tr("Insert after")}</button>
    <button ?hidden=${isDeal} @click=${actions.remove}>${tr("Delete move")}</button>
    <button ?hidden=${!canUndo} @click=${actions.undo}>${tr("Undo")}</button>
    <button ?hidden=${isDeal} @click=${actions.copyLink}>${tr("Copy link")}</button>
    ${isDeal ? nothing : clipLink(review, index)}
  </div>`;
  const about = isDeal ? THE_DEAL : [verdict(review, step, actions), closeUp(review, step)];
  render([keyed(step?.id, about), tools], byId("moment"));
}

/**
 * @param {Review} review
 * @param {Step} step
 * @param {Actions} actions
 */
function verdict(review, step, actions) {
  const place = dotted(
    step.number !== null && tr("Move {number}", { number: step.number }),
    step.time !== null && clock(step.time),
    step.taken_back && trp("a card", "taken back"),
  );
  const unjudged = tr("Moves from here on are not judged until that is put right.");
  return html`<div>
    <h2>${withChips(step.words)} <small class="hint">${place}</small></h2>
    ${step.remarks.map((each) => remark(each, review, step, actions))} ${choices(step)}
    ${change(step)} ${step.table ? nothing : html`<p class="hint">${unjudged}</p>`}
  </div>`;
}

/**
 * @param {import("../shapes.js").RemarkJson} remark
 * @param {Review} review
 * @param {Step} step
 * @param {Actions} actions
 */
function remark(
  { kind, words, rule, name, right_play, fate, options = [] },
  review,
  step,
  actions,
) {
  /** @type {Record<string, string>} */
  const leads = {
    foul: review.game.call,
    doubt: tr("Possible foul."),
    question: tr("The referee asked:"),
  };
  const href = rulesAddress({ ...review, game: review.game.name }, rule);
  const link = html`<a href=${href}>${tr("Rule: {foul}", { foul: name ?? "" })}</a>`;
  const confirmation =
    kind === "doubt" ? [{ words: [tr("It happened so")], event: step.event }] : [];
  const answers = [...options, ...confirmation].map(
    ({ words, event }) =>
      html`<button @click=${() => actions.settle(event)}>${withChips(words)}</button>`,
  );
  return html`<div class="remark ${kind}">
    ${mark(kind === "comment" ? "note" : kind)}
    <div>
      <p>${leads[kind] ? html`<strong>${leads[kind]} </strong>` : nothing}${withChips(words)}</p>
      ${right_play ? html`<p>${withChips(right_play)} ${fate} ${link}</p>` : nothing}
      ${answers.length ? html`<div class="tools">${answers}</div>` : nothing}
    </div>
  </div>`;
}

/** @param {Step} step */
function choices({ choices }) {
  const rows = choices.map(({ required, plays }, n) => {
    const [first, later] = required
      ? [trp("plays", "Required"), trp("plays", "Then required")]
      : [trp("plays", "Allowed"), trp("plays", "Then allowed")];
    const either = plays
      .map((play) => /** @type {import("../scripts/dom.js").Content} */ (withChips(play)))
      .reduce((others, last) => trDrawn("{others}, or {last}", { others, last }));
    return html`<dt>${n ? later : first}</dt><dd>${either}</dd>`;
  });
  return rows.length ? html`<dl>${rows}</dl>` : nothing;
}

/** @param {Step} step */
function change({ changed_by, was }) {
  if (!changed_by) return nothing;
  const [added, changed] =
    changed_by === "you"
      ? [
          tr("You added this."),
          trDrawn("You changed this. It was: {move}", { move: withChips(was ?? []) }),
        ]
      : [
          tr("The second look added this."),
          trDrawn("The second look changed this. It was: {move}", { move: withChips(was ?? []) }),
        ];
  return html`<p class="hint">${was ? changed : added}</p>`;
}

/**
 * @param {Review} review
 * @param {Step} step
 */
export function closeUp({ id }, { close_up, confidence }) {
  if (close_up === null) return nothing;
  const src = `/page/library/games/${id}/close-ups/${close_up}.jpg`;
  const sure =
    confidence === null
      ? tr("What the camera saw")
      : tr("{percent} sure", { percent: percent(confidence) });
  return html`<figure>
    <img src=${src} alt=${tr("The card, as the camera saw it")} />
    <figcaption class="hint">${sure}</figcaption>
  </figure>`;
}

/**
 * A call's clip outlives the rest of the video.
 * @param {Review} review
 * @param {number} index
 */
function clipLink({ id, steps, footage, calls }, index) {
  const at = steps[index].time;
  const isFilmed = at !== null && footage.some(({ start, end }) => start <= at && at <= end);
  const call = calls.find(({ step, has_clip }) => step === index && has_clip);
  const href = `/page/library/games/${id}/clip.mp4?at=${at}&call=${call?.id}`;
  return isFilmed || call
    ? html`<a class="button" href=${href} download>${tr("Save clip")}</a>`
    : nothing;
}
