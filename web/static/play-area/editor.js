// Changing the play area: a drag draws it, and a tap leaves a thing out or takes it back.

import { notify } from "../scripts/asking.js";
import { byId, find, html, nothing, render } from "../scripts/dom.js";
import { tr } from "../scripts/language.js";
import { drawOver } from "../scripts/overlay.js";
import { drawArea, isLeftOut } from "./drawing.js";
import { distance, inPixels, inShares, isOn, middle, rectangle } from "./geometry.js";
import { Gestures } from "./gestures.js";

/** @typedef {import("../shapes.js").BoundsJson} Bounds */
/** @typedef {import("../shapes.js").BoundsJson["outline"][0]} Point */

/** @type {Bounds} */
export const AUTOMATIC = { outline: [], left_out: [] };

// The service's limits, from `web/views/play_area.py`. Set-up sends it nothing for good until Start.
const NARROWEST = 0.1;
const MOST_POINTS = 32;
const FINGER_PIXELS = 14; // Of the screen, by which a tap may miss.
const NAME = tr("The play area");
const HINT = tr("Drag round your game. Tap what is not part of it, and again to take that back.");
const KEYS = tr("Arrows move a ring, Enter taps, and Shift drags.");

/** It fills the page's `#play-area`, an `svg` over the picture, and `#play-area-controls`. */
export class AreaEditor {
  #layer = /** @type {SVGSVGElement} */ (/** @type {Element} */ (byId("play-area")));
  #controls = byId("play-area-controls");
  #gestures = new Gestures(this.#layer, {
    tap: (at) => this.#tap(at),
    drag: (from, to) => this.#enclose(from, to),
    move: () => this.#draw(),
  });
  /** @type {import("./drawing.js").View | null} */
  #view = null;
  #bounds = AUTOMATIC;
  #unanswered = 0;
  #save;

  /** @param {((bounds: Bounds) => unknown) | null} save Null only shows it. */
  constructor(save) {
    this.#save = save;
    for (const part of [this.#layer, this.#controls]) {
      part.addEventListener("keydown", (event) => {
        if (/** @type {KeyboardEvent} */ (event).key === "Escape") this.#end();
      });
    }
    this.#setChanging(false);
  }

  /** @param {import("./drawing.js").View | null} view */
  show(view) {
    this.#view = view;
    if (!this.#unanswered) this.#bounds = view?.play_area.bounds ?? AUTOMATIC;
    if (!view) this.#setChanging(false);
    this.#controls.hidden = !(view && this.#save);
    this.#draw();
  }

  begin() {
    this.#setChanging(true);
    this.#layer.focus({ preventScroll: true });
    this.#layer.scrollIntoView({ block: "nearest" });
  }

  #end() {
    this.#setChanging(false);
    find(this.#controls, ".opener").focus({ preventScroll: true });
  }

  /** @param {boolean} isChanging */
  #setChanging(isChanging) {
    const layer = this.#layer;
    for (const part of [layer, this.#controls]) part.classList.toggle("changing", isChanging);
    layer.role = isChanging ? "application" : "img";
    layer.ariaLabel = isChanging ? `${NAME}. ${HINT} ${KEYS}` : NAME;
    if (isChanging) layer.setAttribute("tabindex", "0");
    else layer.removeAttribute("tabindex");
    this.#gestures.drop();
  }

  #draw() {
    const [view, { drag, cursor }] = [this.#view, this.#gestures];
    const { outline, left_out } = this.#bounds;
    const isAutomatic = !outline.length && !left_out.length;
    const reset = () => this.#change(AUTOMATIC);
    const controls = html`
      <button class="opener" @click=${() => this.begin()}>${tr("Change the play area")}</button>
      <p class="hint">${HINT} <span class="keys">${KEYS}</span></p>
      <button ?disabled=${isAutomatic} @click=${reset}>${tr("Find it automatically")}</button>
      <button class="primary" @click=${() => this.#end()}>${tr("Done")}</button>
    `;
    render(controls, this.#controls);
    if (!view) return render(nothing, this.#layer);
    const bounds = { outline: drag ? rectangle(...drag) : outline, left_out };
    drawOver(this.#layer, view.size, drawArea(view, bounds, cursor));
  }

  /** @param {Point} from @param {Point} to */
  #enclose(from, to) {
    if (from.some((share, axis) => Math.abs(share - to[axis]) < NARROWEST)) {
      notify(tr("That is too small for a play area. Drag across all the piles."));
    } else this.#change({ ...this.#bounds, outline: rectangle(from, to) });
  }

  /** @param {Point} share */
  #tap(share) {
    if (!this.#view) return;
    const [{ size, cards, play_area: area }, { left_out }] = [this.#view, this.#bounds];
    const [at, ...tapped] = inPixels([share, ...left_out], size);
    const margin = FINGER_PIXELS / (this.#layer.getScreenCTM()?.a ?? 1);
    // A cross is a thing too, since what it marked may have gone.
    const [thing] = [
      ...cards.map(({ corners }) => corners),
      ...area.left_out,
      ...tapped.map((each) => [each]),
    ]
      .filter((corners) => isOn(at, corners, margin))
      .sort((one, other) => distance(at, middle(one)) - distance(at, middle(other)));
    if (!thing) return notify(tr("Juse sees no card there, so there is nothing to leave out."));
    const others = left_out.filter((_, n) => !isOn(tapped[n], thing));
    if (others.length < left_out.length) this.#change({ ...this.#bounds, left_out: others });
    else if (isLeftOut(thing, area) && this.#bounds === area.bounds) {
      notify(
        tr("That is left out already. If it is part of the game, drag an area that takes it in."),
      );
    } else if (left_out.length >= MOST_POINTS) {
      notify(
        tr("At most {limit} things can be left out. Drag a smaller area.", { limit: MOST_POINTS }),
      );
    } else
      this.#change({ ...this.#bounds, left_out: [...left_out, inShares(middle(thing), size)] });
  }

  /** It is drawn at once, and put back if it is refused.
   * @param {Bounds} bounds */
  async #change(bounds) {
    this.#bounds = bounds;
    this.#draw();
    this.#unanswered += 1;
    const isSaved = await this.#save?.(bounds);
    this.#unanswered -= 1;
    if (!isSaved) this.show(this.#view);
  }
}
