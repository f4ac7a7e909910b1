// "Learn my deck": a name, and then the rows, under the camera or from photos.

import { ask } from "../scripts/asking.js";
import { cardBack, cardFace, inLayout } from "../scripts/cards.js";
import { button, html, loadStyle, redraw } from "../scripts/dom.js";
import { input, nameInput } from "../scripts/forms.js";
import { playPictures } from "../scripts/pictures.js";
import { openSheet, outcomeOf } from "../scripts/sheets.js";

/** @typedef {import("./shelf.js").Shelf} Shelf */
/** @typedef {{picture: string, take: string}} Camera Where to see it, and where to post a take. */

const LAYOUTS = [
  ["french", "52 cards", "four suits, ace to king"],
  ["italian", "40 cards", "Italian, with no 8, 9 or 10"],
  ["totit", "30 faces", "for Totit, such as ceki cards"],
];
const HOW =
  "Lay as many of these rows as fit the picture, from the top, with a finger’s gap between " +
  "cards. Lay any other card face down above the first. The camera may look from any side.";
const CEKI =
  "With ceki cards, each row is a suit from one to nine, and then one of the three honours.";

loadStyle("decks/decks.css");

/**
 * Closing the dialog leaves a lesson where it is, and the next call goes on with it.
 * @param {{camera: Camera | null}} options Without a camera, it takes only photos.
 * @returns {Promise<string | null>} The name of the deck, if one was learned.
 */
export async function learnDeck({ camera }) {
  const first = await ask("/page/decks");
  if (!first) return null;
  const [body, problem] = [
    html("div", { class: "lesson" }),
    html("p", { class: "problem", role: "alert" }),
  ];
  const dialog = openSheet("Learn my deck", problem, body);
  const canvas = document.createElement("canvas");
  Object.assign(canvas, { role: "img", ariaLabel: "The camera’s picture" });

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
    if (answer?.lesson) draw(answer);
    else if (answer) dialog.close(answer.saved ?? "");
    else if (sent instanceof File) problem.prepend(`${sent.name}: `);
    return Boolean(answer?.lesson);
  }

  /** @param {Shelf} shelf */
  function draw({ lesson, layouts }) {
    dialog.classList.toggle("wide", lesson !== null);
    if (!lesson) redraw(body, naming(dialog, send));
    else redraw(body, ...rowsToLay(lesson, layouts, camera && canvas), takes(camera, send));
    /** @type {HTMLElement | null} */ (body.querySelector(lesson ? ".primary" : "input"))?.focus();
  }

  draw(first);
  if (camera) playPictures(camera.picture, () => (dialog.open ? [canvas] : null));
  return outcomeOf(dialog);
}

/** @typedef {(path: string, sent?: object | File) => Promise<boolean>} Send */

/**
 * @param {HTMLDialogElement} dialog
 * @param {Send} send
 */
function naming(dialog, send) {
  const kinds = LAYOUTS.map(([value, title, hint], place) => {
    const radio = input({ type: "radio", name: "layout", value }, place === 0);
    return html("label", { class: "option" }, radio, title, html("span", { class: "hint" }, hint));
  });
  const name = nameInput({ id: "lesson-name", name: "name", required: "" });
  const cancel = button({}, () => dialog.close(), "Cancel");
  const form = html(
    "form",
    {},
    html("label", { for: name.id }, "A name for it"),
    name,
    html("fieldset", {}, html("legend", {}, "Its cards"), ...kinds),
    html("div", { class: "choices" }, cancel, html("button", { class: "primary" }, "Next")),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    send(
      "/page/decks/lesson",
      Object.fromEntries(new FormData(/** @type {HTMLFormElement} */ (form))),
    );
  });
  return form;
}

/**
 * @param {NonNullable<Shelf["lesson"]>} lesson
 * @param {Shelf["layouts"]} layouts
 * @param {HTMLCanvasElement | null} canvas
 */
function rowsToLay({ name, layout, rows_left }, layouts, canvas) {
  const rows = layouts[layout];
  const done = rows.length - rows_left;
  const order = html(
    "ol",
    { class: "lesson-order", "aria-label": "The rows to lay" },
    html("li", {}, cardBack("one card face down")),
    ...inLayout(layout, () => rows.slice(done).map((row) => html("li", {}, ...row.map(cardFace)))),
  );
  order.style.setProperty("--across", `${rows[0].length}`);
  return [
    html("p", { role: "status" }, `“${name}”: ${done} of ${rows.length} rows learned.`),
    html("p", {}, HOW),
    layout === "totit" && html("p", { class: "hint" }, CEKI),
    html("div", { class: "lesson-views" }, order, canvas),
    html("p", { class: "hint working" }, "Looking at the cards…"),
  ];
}

/**
 * @param {Camera | null} camera
 * @param {Send} send
 */
function takes(camera, send) {
  const photos = document.createElement("input");
  Object.assign(photos, { type: "file", accept: "image/*,.heic", multiple: true, hidden: true });
  photos.addEventListener("change", async () => {
    // A camera numbers its photos in the order in which they were taken.
    const chosen = [...(photos.files ?? [])].sort((one, other) =>
      one.name.localeCompare(other.name, undefined, { numeric: true }),
    );
    photos.value = "";
    for (const photo of chosen) if (!(await send("/page/decks/lesson/photo", photo))) break;
  });
  return html(
    "div",
    { class: "choices" },
    photos,
    button({}, () => send("/page/decks/lesson/drop"), "Give up"),
    button({ class: camera ? "" : "primary" }, () => photos.click(), "Use photos"),
    camera && button({ class: "primary" }, () => send(camera.take), "Take the picture"),
  );
}
