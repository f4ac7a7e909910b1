// tr("Learn my deck"): a name, and then the rows, under the camera or from photos.

import { ask } from "../scripts/asking.js";
import { cardBack, cardChip, cardFace, inLayout } from "../scripts/cards.js";
import { byId, find, html, loadStyle, nothing, render } from "../scripts/dom.js";
import { nameInput } from "../scripts/forms.js";
import { tr, trn } from "../scripts/language.js";
import { playPictures } from "../scripts/pictures.js";
import { closeButton, openSheet, outcomeOf } from "../scripts/sheets.js";

/** @typedef {import("./decks.js").DeckList} DeckList */
/** @typedef {{picture: string, take: string}} Camera Where to see it, and where to post a take. */

const LAYOUTS = [
  ["french", tr("52 cards"), tr("four suits, ace to king")],
  ["italian", tr("40 cards"), tr("Italian, with no 8, 9 or 10")],
  ["totit", tr("30 faces"), tr("for Totit, such as ceki cards")],
];
const HOW = tr(
  "Lay as many of these rows as fit the picture, from the top, with a finger’s gap between cards. Lay any other card face down above the first. The camera may look from any side.",
);
const CEKI = tr(
  "With ceki cards, each row is a suit from one to nine, and then one of the three honours.",
);

loadStyle("decks/decks.css");

/**
 * Closing the dialog leaves a lesson where it is, and the next call goes on with it.
 * @param {{camera: Camera | null}} options Without a camera, it takes only photos.
 * @returns {Promise<string | null>} The name of the deck, if one was learned.
 */
export async function learnDeck({ camera }) {
  const first = await ask("/page/decks");
  if (!first) return null;
  const empty = html`<p class="problem" role="alert"></p>
    <div class="lesson"></div>`;
  const dialog = openSheet(tr("Learn my deck"), empty);
  const [problem, body] = [find(dialog, ".problem"), find(dialog, ".lesson")];
  const canvas = document.createElement("canvas");
  /** @type {string | null} */
  let saved = null;
  Object.assign(canvas, { role: "img", ariaLabel: tr("The camera's picture") });

  /**
   * @param {string} path
   * @param {object | File} [sent]
   * @returns {Promise<boolean>} Whether it was taken, and the lesson wants more.
   */
  async function send(path, sent = {}) {
    if (dialog.ariaBusy === "true") return false;
    dialog.ariaBusy = "true";
    const answer = await ask(path, sent, { problem });
    dialog.ariaBusy = "false";
    if (answer) saved = answer.saved ?? null;
    if (answer?.lesson || answer?.saved) draw(answer);
    else if (answer) dialog.close();
    else if (sent instanceof File) problem.prepend(`${sent.name}: `);
    return Boolean(answer?.lesson);
  }

  /** @param {DeckList} listed */
  function draw({ decks, lesson, layouts }) {
    const deck = decks.find(({ name }) => name === saved);
    dialog.classList.toggle("wide", Boolean(lesson || deck));
    if (deck) render(toCheck(deck, layouts, send), body);
    else if (!lesson) render(naming(send), body);
    else render([rowsToLay(lesson, layouts, camera && canvas), takes(camera, send)], body);
    find(body, lesson || deck ? ".primary" : "input").focus({ preventScroll: Boolean(deck) });
  }

  draw(first);
  if (camera) playPictures(camera.picture, () => (dialog.open ? [canvas] : null));
  await outcomeOf(dialog);
  return saved;
}

/** @typedef {(path: string, sent?: object | File) => Promise<boolean>} Send */

/** @param {Send} send */
function naming(send) {
  const kinds = LAYOUTS.map(([value, title, hint], place) => {
    const choice = html`<input type="radio" name="layout" value=${value} ?checked=${!place} />`;
    return html`<label class="option">${choice}${title}<span class="hint">${hint}</span></label>`;
  });
  const begin = (/** @type {SubmitEvent & {target: HTMLFormElement}} */ event) => {
    event.preventDefault();
    send("/page/decks/lesson", Object.fromEntries(new FormData(event.target)));
  };
  return html`<form @submit=${begin}>
    <label for="lesson-name">${tr("A name for it")}</label>
    ${nameInput("", { id: "lesson-name", name: "name" })}
    <fieldset>
      <legend>${tr("Its cards")}</legend>
      ${kinds}
    </fieldset>
    <div class="choices">${closeButton(tr("Cancel"))} <button class="primary">${tr("Next")}</button></div>
  </form>`;
}

/**
 * @param {NonNullable<DeckList["lesson"]>} lesson
 * @param {DeckList["layouts"]} layouts
 * @param {HTMLCanvasElement | null} canvas
 */
function rowsToLay({ name, layout, rows_left }, layouts, canvas) {
  const rows = layouts[layout];
  const done = rows.length - rows_left;
  const back = cardBack(tr("one card face down"));
  const left = inLayout(layout, () => rows.slice(done).map((row) => row.map(cardFace)));
  return html`<p role="status">${trn("“{name}”: {done} of {count} row learned.", "“{name}”: {done} of {count} rows learned.", rows.length, { name, done })}</p>
    <p>${HOW}</p>
    ${layout === "totit" ? html`<p class="hint">${CEKI}</p>` : nothing}
    <div class="lesson-views">
      <ol class="lesson-order" dir="ltr" aria-label=${tr("The rows to lay")} .style="--across: ${rows[0].length}">
        ${[back, ...left].map((row) => html`<li>${row}</li>`)}
      </ol>
      ${canvas}
    </div>
    <p class="hint working">${tr("Looking at the cards…")}</p>`;
}

/**
 * @param {import("./decks.js").Deck} deck
 * @param {DeckList["layouts"]} layouts
 * @param {Send} send
 */
function toCheck({ name, layout }, layouts, send) {
  const asked = `deck=${encodeURIComponent(name)}`;
  const learned = (/** @type {string} */ card) =>
    html`<li><img src="/page/decks/cards/${card}.jpg?${asked}" alt="" />${cardChip(card)}</li>`;
  const row = (/** @type {string[]} */ cards) =>
    html`<ol class="lesson-check" dir="ltr">${cards.map(learned)}</ol>`;
  return html`<p role="status">${tr("Check that each card has the right name under it.")}</p>
    ${inLayout(layout, () => layouts[layout].map(row))}
    <div class="choices">
      <button @click=${() => send("/page/decks/forget", { name })}>${tr("Some are wrong: forget it")}</button>
      ${closeButton(tr("They are right"), "primary")}
    </div>`;
}

/**
 * @param {Camera | null} camera
 * @param {Send} send
 */
function takes(camera, send) {
  const sendPhotos = async (/** @type {{target: HTMLInputElement}} */ { target }) => {
    // A camera numbers its photos in the order in which they were taken.
    const chosen = [...(target.files ?? [])].sort((one, other) =>
      one.name.localeCompare(other.name, undefined, { numeric: true }),
    );
    target.value = "";
    for (const photo of chosen) if (!(await send("/page/decks/lesson/photo", photo))) break;
  };
  const browse = () => byId("photos").click();
  const take = () => camera && send(camera.take);
  return html`<div class="choices">
    <input id="photos" type="file" accept="image/*,.heic" multiple hidden @change=${sendPhotos} />
    <button @click=${() => send("/page/decks/lesson/drop")}>${tr("Give up")}</button>
    <button class=${camera ? "" : "primary"} @click=${browse}>${tr("Use photos")}</button>
    ${camera ? html`<button class="primary" @click=${take}>${tr("Take the picture")}</button>` : nothing}
  </div>`;
}
