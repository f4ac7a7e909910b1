// The buttons and keys that move through a game.

import { byId, html, render } from "../scripts/dom.js";
import { select } from "../scripts/forms.js";
import { table, tableRow } from "../scripts/html-table.js";
import { tr, trp } from "../scripts/language.js";
import { inform, targetOf } from "../scripts/sheets.js";
import { clock, number } from "../scripts/words.js";

/** @typedef {import("./replay.js").Replay} Replay */
/** @typedef {import("../shapes.js").StepJson} Step */
/** @typedef {Record<string, () => unknown>} Keys By `KeyboardEvent.key`. */

const SPEEDS = [0.25, 0.5, 1, 1.5, 2, 4, 8];
const SPEED_OPTIONS = SPEEDS.map((times) => [times, `${number(times)}×`]);
const [PLAY, PAUSE] = ["M4 2l10 6-10 6z", "M3 2h4v12H3zM9 2h4v12H9z"];
const [FOUL, TURN, MOVE] = [
  tr("Foul"),
  trp("a player's turn", "Turn"),
  trp("a move in a game", "Move"),
];
const KEYS = [
  ["← →", tr("A move back or on")],
  ["↑ ↓", tr("A turn back or on")],
  ["F, Shift F", tr("The next foul, or the one before")],
  [trp("keys", "Home, End"), tr("The deal, or the last move")],
  [trp("a key", "Space"), tr("Play or pause")],
  ["− +", tr("Slower or faster")],
  ["M", tr("Sound off or on")],
  ["C, I, Delete", tr("Correct this move, insert one after it, or delete it")],
  ["U", tr("Undo the last change")],
  ["L", tr("Copy a link to this move")],
  ["?", tr("These keys")],
];

/**
 * @param {Replay} replay
 * @param {Keys} more
 * @returns {() => void} Draws the controls.
 */
export function mountControls(replay, more) {
  /** @type {(by: number, fits: (step: Step, index: number) => boolean) => number | null} */
  const next = (by, fits) => {
    const { steps } = replay.review;
    for (let index = replay.index + by; index in steps; index += by) {
      if (fits(steps[index], index)) return index;
    }
    return null;
  };
  /** @type {(step: Step, index: number) => boolean} */
  const opensTurn = ({ seat }, index) =>
    seat !== null &&
    seat !== replay.review.steps.findLast((s, n) => n < index && s.seat !== null)?.seat;
  const isFoul = (/** @type {Step} */ { remarks }) =>
    remarks.some((r) => /foul|doubt/.test(r.kind));
  const last = () => replay.review.steps.length - 1;
  /** @type {[string, string, string, () => number | null][]} A label, a face, a key and where to. */
  const jumps = [
    [tr("Previous foul"), `‹ ${FOUL}`, "F", () => next(-1, isFoul)],
    [tr("Previous turn"), `‹ ${TURN}`, "ArrowUp", () => next(-1, opensTurn) ?? -1],
    [tr("Previous move"), `‹ ${MOVE}`, "ArrowLeft", () => Math.max(-1, replay.index - 1)],
    [tr("Next move"), `${MOVE} ›`, "ArrowRight", () => Math.min(last(), replay.index + 1)],
    [tr("Next turn"), `${TURN} ›`, "ArrowDown", () => next(1, opensTurn) ?? last()],
    [tr("Next foul"), `${FOUL} ›`, "f", () => next(1, isFoul)],
  ];
  const jump = (/** @type {number | null} */ index) => {
    if (index === null) return;
    replay.play(false);
    replay.goTo(index);
  };
  const toggle = () => replay.play(!replay.playing);
  const faster = (/** @type {number} */ by) =>
    replay.setSpeed(SPEEDS[SPEEDS.indexOf(replay.speed) + by] ?? replay.speed);
  /** @type {import("../scripts/forms.js").OnChange} */
  const onChange = ({ target }) => replay.setSpeed(Number(target.value));
  const mute = () => {
    replay.film.muted = !replay.film.muted;
    replay.onChange();
  };
  replay.film.addEventListener("click", toggle);
  listen({
    ...Object.fromEntries(jumps.map(([, , key, to]) => [key, () => jump(to())])),
    Home: () => jump(-1),
    End: () => jump(last()),
    " ": toggle,
    "-": () => faster(-1),
    "+": () => faster(1),
    "=": () => faster(1),
    m: mute,
    "?": showKeys,
    ...more,
  });

  return () => {
    const { review, index, playing, film } = replay;
    const buttons = jumps.map(([label, face, , to]) => {
      const isStuck = (to() ?? index) === index;
      const go = () => jump(to());
      return html`<button aria-label=${label} title=${label} aria-disabled=${isStuck} @click=${go}>
        ${face}
      </button>`;
    });
    const isSilent = review.origin !== "video" || !review.footage.length;
    const controls = html`<div class="steps" dir="ltr" data-repeats>
        ${buttons.slice(0, 3)}
        <button class="primary" aria-label=${playing ? trp("a video", "Pause") : trp("a video", "Play")} @click=${toggle}>
          <svg viewBox="0 0 16 16"><path d=${playing ? PAUSE : PLAY} /></svg>
        </button>
        ${buttons.slice(3)}
      </div>
      <span class="time">${review.summary.seconds === null ? "" : clock(replay.time)}</span>
      ${select(SPEED_OPTIONS, replay.speed, { name: "speed", label: tr("Speed"), onChange })}
      <button class="aside" ?hidden=${isSilent} @click=${mute}>
        ${film.muted ? tr("Unmute") : tr("Mute")}
      </button>
      <button class="aside keys" @click=${showKeys}>${trp("of the keyboard", "Keys")}</button>`;
    render(controls, byId("controls"));
  };
}

/**
 * Keys stay with a field or a dialog, and Space with a button that was reached by Tab.
 * @param {Keys} keys
 */
function listen(keys) {
  let isTabbing = false;
  document.addEventListener("pointerdown", () => (isTabbing = false));
  document.addEventListener("keydown", (event) => {
    const { key, ctrlKey, metaKey, altKey } = event;
    const busy = `input, select, dialog${key === " " && isTabbing ? ", button" : ""}`;
    isTabbing ||= key === tr("Tab");
    if (ctrlKey || metaKey || altKey || !Object.hasOwn(keys, key)) return;
    if (targetOf(event).closest(busy)) return;
    if (document.querySelector("dialog[open]")) return;
    event.preventDefault();
    keys[key]();
  });
}

function showKeys() {
  const rows = KEYS.map(([key, does]) => tableRow([html`<th>${key}</th>`, html`<td>${does}</td>`]));
  inform(trp("of the keyboard", "Keys"), table(null, rows, "key-list"));
}
