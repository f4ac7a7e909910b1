// "Learn my deck": a name, and then the rows, under the camera or from photos.

import { watchCamera } from "../cameras/pictures.js";
import { ask, notify } from "../scripts/asking.js";
import { cardBack, cardFace, useLayout } from "../scripts/cards.js";
import { byId, html, onClick, setText } from "../scripts/dom.js";

/**
 * @typedef {object} Shelf
 * @property {import("./shapes.js").Deck[]} decks
 * @property {Record<string, string[][]>} layouts The rows of each.
 * @property {{name: string, layout: string, rows_left: number} | null} lesson
 * @property {string | null} [saved] The name of the deck that has just been learned.
 */

/** @type {Record<string, string>} */
const LAYOUT_HINTS = {
  italian: "After the 7 come the fante, the cavallo and the re.",
  totit: "With ceki cards, each row is a suit from one to nine, and then one of the three honours.",
};

const dialog = /** @type {HTMLDialogElement} */ (byId("lesson"));
const form = /** @type {HTMLFormElement} */ (byId("lesson-form"));
const photos = /** @type {HTMLInputElement} */ (byId("lesson-photos"));
const problem = byId("lesson-problem");

/**
 * @param {() => string | null} camera The id of the one that gives a picture now.
 * @param {() => string} deck The name of the one that is chosen.
 * @param {(decks: Shelf["decks"], chosen?: string) => void} onDecks
 */
export function offerLessons(camera, deck, onDecks) {
  /**
   * @param {string} path
   * @param {object | Blob} [body]
   * @returns {Promise<Shelf | null>}
   */
  async function step(path, body) {
    if (dialog.ariaBusy) return null;
    dialog.ariaBusy = "true";
    /** @type {Shelf | null} */
    const shelf = await ask(path, body, { problem });
    dialog.ariaBusy = null;
    if (shelf) show(shelf);
    if (shelf?.saved) {
      dialog.close();
      form.reset();
      onDecks(shelf.decks, shelf.saved);
      notify(`Juse has learned “${shelf.saved}”. Gather the cards, and deal.`);
    }
    return shelf;
  }

  onClick("learn-deck", async () => {
    const [id, whole] = [camera(), /** @type {HTMLCanvasElement} */ (byId("lesson-picture"))];
    const watching = new AbortController();
    whole.hidden = byId("lesson-camera").hidden = id === null;
    const shelf = await step("/page/decks");
    dialog.showModal();
    if (id) watchCamera(id, { whole }, () => {}, watching.signal);
    dialog.onclose = () => {
      watching.abort();
      if (shelf && !byId("lesson-rows").hidden) onDecks(shelf.decks); // Its pattern comes back.
    };
  });
  onClick("forget-deck", async () => {
    if (!confirm(`Forget “${deck()}”? Juse would have to learn it again.`)) return;
    const shelf = await ask("/page/decks/forget", { name: deck() });
    if (shelf) onDecks(shelf.decks);
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    step("/page/decks/lesson", Object.fromEntries(new FormData(form)));
  });
  onClick("lesson-close", () => dialog.close());
  onClick("lesson-drop", async () => {
    const shelf = await step("/page/decks/lesson/drop", {});
    if (!shelf) return;
    dialog.close();
    onDecks(shelf.decks);
  });
  onClick("lesson-camera", () => step(`/page/setup/lesson/${camera()}`, {}));
  onClick("lesson-upload", () => photos.click());
  photos.addEventListener("change", async () => {
    // A camera numbers its photos in the order in which they were taken.
    const chosen = [...(photos.files ?? [])].sort((one, other) =>
      one.name.localeCompare(other.name, undefined, { numeric: true }),
    );
    photos.value = "";
    for (const photo of chosen) if (!(await step("/page/decks/lesson/photo", photo))?.lesson) break;
  });
}

/** @param {Shelf} shelf */
function show({ lesson, layouts }) {
  const begins = lesson && !form.hidden;
  form.hidden = lesson !== null;
  byId("lesson-rows").hidden = lesson === null;
  if (!lesson) return;
  const rows = layouts[lesson.layout];
  const done = rows.length - lesson.rows_left;
  useLayout(lesson.layout);
  setText("lesson-news", `“${lesson.name}”: ${done} of ${rows.length} rows learned.`);
  setText("lesson-hint", LAYOUT_HINTS[lesson.layout] ?? "");
  byId("lesson-order").dataset.across = `${rows[0].length}`;
  byId("lesson-order").replaceChildren(
    html("li", {}, cardBack("one card face down")),
    ...rows.slice(done).map((row) => html("li", {}, ...row.map(cardFace))),
  );
  if (begins) byId(byId("lesson-camera").hidden ? "lesson-upload" : "lesson-camera").focus();
}
