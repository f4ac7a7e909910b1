// "Learn my deck": a name, and then the rows, under the camera or from photos.

import { ask, closeDialog, onClick, openDialog } from "./asking.js";
import { cardBack, cardFace } from "./cards.js";
import { openDecks } from "./decks.js";
import { byId, html, setText } from "./dom.js";

/** @type {Record<string, string>} */
const LAYOUT_HINTS = {
  italian:
    "Batons are clubs, coins diamonds, cups hearts and swords spades. " +
    "Fante, cavallo and re are J, Q and K.",
  totit: "With ceki cards, each row is a suit from one to nine, and then one of the three honours.",
};

const form = /** @type {HTMLFormElement} */ (byId("lesson-form"));
const photos = /** @type {HTMLInputElement} */ (byId("lesson-photos"));
let learning = "";

/** @param {import("./shapes.js").Shelf} shelf */
export function showLesson({ lesson, layouts }) {
  const begins = lesson && byId("lesson-rows").hidden;
  form.hidden = lesson !== null;
  byId("lesson-rows").hidden = lesson === null;
  if (!lesson) return;
  learning = lesson.name;
  const rows = layouts[lesson.layout];
  const done = rows.length - lesson.rows_left;
  setText("lesson-news", `“${lesson.name}”: ${done} of ${rows.length} rows learned.`);
  setText("lesson-hint", LAYOUT_HINTS[lesson.layout] ?? "");
  byId("lesson-order").dataset.across = `${rows[0].length}`;
  byId("lesson-order").replaceChildren(
    html("li", {}, cardBack("one card face down")),
    ...rows.slice(done).map((row) => html("li", {}, ...row.map(cardFace))),
  );
  if (begins) byId("lesson-camera").focus();
}

/**
 * @param {string} action
 * @param {File} [photo]
 * @returns {Promise<boolean>} Whether the lesson took the picture, and wants another.
 */
async function teach(action, photo) {
  const answer = await ask("lesson", action, photo);
  if (answer?.saved) {
    closeDialog("lesson");
    form.reset();
    openDecks(`Learned “${learning}”. Deal, and then choose New game.`);
  }
  return answer?.saved === false;
}

onClick("learn", () => {
  closeDialog("decks");
  openDialog("lesson");
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  ask("lesson", "lesson", Object.fromEntries(new FormData(form)));
});
onClick("lesson-close", () => closeDialog("lesson"));
onClick("lesson-drop", async () => (await ask("lesson", "lesson/drop")) && closeDialog("lesson"));
onClick("lesson-camera", () => teach("lesson/camera"));
onClick("lesson-upload", () => photos.click());
photos.addEventListener("change", async () => {
  // A camera numbers its photos in the order in which they were taken.
  const chosen = [...(photos.files ?? [])].sort((one, other) =>
    one.name.localeCompare(other.name, undefined, { numeric: true }),
  );
  photos.value = "";
  for (const photo of chosen) if (!(await teach("lesson/photo", photo))) break;
});
