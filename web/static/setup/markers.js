// The seats' numbers and names on the picture. Each can be dragged, or moved by the arrow keys.

import { byId, svg } from "../scripts/dom.js";
import { tr } from "../scripts/language.js";
import { drawOver } from "../scripts/overlay.js";
import { number } from "../scripts/words.js";

/** @typedef {import("../shapes.js").CheckupJson["seats"][0]} Place */
/** @typedef {{name: string, place: Place, isGuess: boolean}} Marker */

const RADIUS_SHARE = 1 / 44; // Of the picture's width.
const RADIUS = 20; // In a marker's own units, which the style sheet uses too.
const KEY_STEP = 0.02;
const LEAST_DRAG_PIXELS = 6; // Less is a tap, which goes to the seat's name.
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Markers {
  #layer = /** @type {SVGSVGElement} */ (/** @type {Element} */ (byId("seat-marks")));
  #viewfinder = /** @type {HTMLElement} */ (this.#layer.parentElement);
  #size = [1, 1];
  /** @type {{seat: number, x: number, y: number, isDrag: boolean} | null} */
  #press = null;
  #onMove;
  #onTap;

  /**
   * @param {(seat: number, place: Place) => void} onMove
   * @param {(seat: number) => void} onTap
   */
  constructor(onMove, onTap) {
    this.#onMove = onMove;
    this.#onTap = onTap;
    const layer = this.#layer;
    layer.addEventListener("pointermove", (event) => this.#drag(event));
    layer.addEventListener("pointerup", () => setTimeout(() => (this.#press = null)));
    layer.addEventListener("pointercancel", () => (this.#press = null));
    layer.addEventListener("lostpointercapture", () => (this.#viewfinder.style.flex = ""));
  }

  /**
   * @param {Marker[]} markers
   * @param {number[]} size The picture's.
   */
  show(markers, size) {
    this.#size = size;
    const drawn = markers.map((marker, seat) => this.#marker(marker, seat));
    drawOver(this.#layer, size, drawn);
  }

  /**
   * @param {Marker} marker
   * @param {number} seat
   */
  #marker({ name, place: [x, y], isGuess }, seat) {
    const [width, height] = this.#size;
    const scale = (Math.max(width, height) * RADIUS_SHARE) / RADIUS;
    const onPress = (/** @type {PointerEvent & {currentTarget: Element}} */ event) => {
      this.#press = { seat, x: event.clientX, y: event.clientY, isDrag: false };
      event.currentTarget.setPointerCapture(event.pointerId);
      // The picture gives way to the live check's words, but must not move under a finger.
      this.#viewfinder.style.flex = `0 0 ${this.#viewfinder.getBoundingClientRect().height}px`;
    };
    const onTap = () => {
      if (!this.#press?.isDrag) this.#onTap(seat);
      this.#press = null;
    };
    const onKey = (/** @type {KeyboardEvent} */ event) => {
      const arrow = ARROWS[event.key];
      if (arrow) this.#move(seat, x + arrow[0] * KEY_STEP, y + arrow[1] * KEY_STEP);
      else if (event.key === "Enter" || event.key === " ") this.#onTap(seat);
      else return;
      event.preventDefault();
    };
    return svg`<g class=${isGuess ? "marker guess" : "marker"} tabindex="0" role="button"
      aria-label=${tr("Seat {number}. {name}. Arrow keys move it.", { number: seat + 1, name })}
      transform="translate(${x * width} ${y * height}) scale(${scale})"
      @pointerdown=${onPress} @click=${onTap} @keydown=${onKey}>
      <circle r=${RADIUS} />
      <text class="digit">${number(seat + 1)}</text>
      <text class="who" y=${(y > 0.85 ? -1.9 : 1.9) * RADIUS}>${name}</text>
    </g>`;
  }

  /** @param {PointerEvent} event */
  #drag({ clientX, clientY }) {
    const press = this.#press;
    if (!press) return;
    press.isDrag ||= Math.hypot(clientX - press.x, clientY - press.y) > LEAST_DRAG_PIXELS;
    const at = new DOMPoint(clientX, clientY).matrixTransform(
      this.#layer.getScreenCTM()?.inverse(),
    );
    if (press.isDrag) this.#move(press.seat, at.x / this.#size[0], at.y / this.#size[1]);
  }

  /**
   * @param {number} seat
   * @param {number} x
   * @param {number} y
   */
  #move(seat, x, y) {
    const within = (/** @type {number} */ share) => Math.min(1, Math.max(0, share));
    this.#onMove(seat, [within(x), within(y)]);
  }
}
