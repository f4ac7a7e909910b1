// The set-up page. With ?table=ID it changes that table, and otherwise it opens a new one.

import { Chooser } from "../cameras/chooser.js";
import { mayEnd } from "../cameras/ending.js";
import { AUTOMATIC, AreaEditor } from "../play-area/editor.js";
import { ask } from "../scripts/asking.js";
import { byId, inputById, setText } from "../scripts/dom.js";
import { tr } from "../scripts/language.js";
import { LiveCheck } from "./check.js";
import { offerLessons } from "./decks.js";
import { GameChoice } from "./game.js";
import { Seats } from "./seats.js";

const NO_CAMERA_YET = tr("Choose a camera first, or “No camera”.");

const tableId = Number(new URLSearchParams(location.search).get("table")) || null;
const opening = await ask(`/page/setup${tableId ? `?table=${tableId}` : ""}`, undefined, {
  problem: byId("opening-problem"),
});
if (opening) setUp(opening);

/**
 * @param {object} opening
 * @param {import("../shapes.js").OfferedGameJson[]} opening.games
 * @param {import("../decks/decks.js").Deck[]} opening.decks
 * @param {import("../shapes.js").FormJson} opening.form
 * @param {import("../shapes.js").BoundsJson} opening.bounds Those of the form's camera.
 */
function setUp({ games, decks, form, bounds }) {
  const page = /** @type {HTMLFormElement} */ (byId("form"));
  const style = /** @type {RadioNodeList} */ (page.elements.namedItem("style"));
  const choice = new GameChoice(games, decks, form, () => seats.play(choice.game));
  const seats = new Seats(form, choice.game, tableId !== null, update);
  const boundsByCamera = new Map([[form.camera, bounds]]);
  const area = new AreaEditor((changed) => {
    boundsByCamera.set(chooser.chosen?.id, changed);
    update();
    return true;
  });
  const check = new LiveCheck((checkup) => {
    area.show(checkup);
    seats.see(checkup);
  });
  const chooser = new Chooser(update);

  function chosenBounds() {
    return boundsByCamera.get(chooser.chosen?.id) ?? AUTOMATIC;
  }

  /** The other table that has the chosen camera. */
  function rival() {
    const table = chooser.chosen?.table;
    return table && table.id !== tableId ? table : null;
  }

  function update() {
    const { game, deck } = choice.value;
    const query = new URLSearchParams({ game, deck, bounds: JSON.stringify(chosenBounds()) });
    if (seats.expected && !tableId) query.set("players", `${seats.expected}`);
    check.follow(chooser.isLive && chooser.chosen ? chooser.chosen.id : null, query);
    choice.showHowToDeal(seats.count);
    page.classList.toggle("by-taps", chooser.chosen === null);
    const isAnswered =
      chooser.chosen !== undefined && byId("problem").textContent === NO_CAMERA_YET;
    if (isAnswered) setText("problem", "");
    const other = rival();
    let consequence = "";
    if (tableId) {
      consequence = tr(
        "Another game, house rule or player begins a new match. Changing between a camera and taps deals again.",
      );
    } else if (other)
      consequence = tr("{table} has this camera. Its games will be kept.", { table: other.title });
    setText("consequence", consequence);
    const isUnknown = choice.value.works_out && chooser.chosen !== null;
    let start = isUnknown ? tr("Start") : tr("Start {game}", { game: choice.game.title });
    if (other) start = tr("End {table} and start", { table: other.title });
    setText("start", tableId ? tr("Save") : start);
  }

  async function start() {
    const [camera, problem] = [chooser.chosen, byId("problem")];
    if (camera === undefined) return setText("problem", NO_CAMERA_YET);
    const ending = tableId ? null : rival();
    if (!(await mayEnd(ending))) return;
    const filled = {
      ...choice.value,
      ...seats.value(camera !== null),
      camera: camera && camera.id,
      bounds: chosenBounds(),
      style: style.value,
      thinking_time: inputById("thinking").valueAsNumber,
      record: inputById("record").checked,
      title: inputById("title").value,
    };
    const where = tableId ? `/${tableId}` : `?ending=${ending?.id ?? ""}`;
    inputById("start").disabled = true;
    setText("start", tr("One moment…"));
    const answer = await ask(`/page/setup/tables${where}`, filled, { problem });
    inputById("start").disabled = false;
    if (answer) location.assign(`/tables/${answer.table}`);
    else update();
  }

  style.value = form.style;
  inputById("thinking").valueAsNumber = form.thinking_time;
  inputById("record").checked = form.record;
  inputById("title").value = form.title;
  if (tableId) {
    setText("heading", tr("Change table {number}", { number: tableId }));
    byId("back").hidden = false;
    byId("back").setAttribute("href", `/tables/${tableId}`);
  }
  byId("setup").addEventListener("input", () => setText("problem", ""));
  page.addEventListener("submit", (event) => {
    event.preventDefault();
    start();
  });
  offerLessons(
    () => (chooser.isLive && chooser.chosen ? chooser.chosen.id : null),
    () => choice.value.deck,
    (decks, chosen) => {
      choice.offerDecks(decks, chosen);
      update();
    },
  );
  seats.play(choice.game);
  byId("setup").hidden = false;
  chooser.open(form.camera);
}
