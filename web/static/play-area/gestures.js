// Taps and drags on a picture, by a mouse, a finger or the keys.

import { distance, inShares } from "./geometry.js";

/** @typedef {import("../shapes.js").BoundsJson["outline"][0]} Point */

const LEAST_DRAG_PIXELS = 10; // Of the screen. Less is a tap.
const KEY_STEP = 0.025; // Of the picture.
/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** Points are in shares of the picture. */
export class Gestures {
  /** Where the drag under way began, and where it is. @type {[Point, Point] | null} */
  drag = null;
  /** Where the arrow keys have led. @type {Point | null} */
  cursor = null;
  /** @type {{id: number, onScreen: Point, at: Point} | null} */
  #press = null;
  #layer;
  #on;

  /**
   * @param {SVGSVGElement} layer Its `viewBox` is the picture.
   * @param {{tap: (at: Point) => void, drag: (from: Point, to: Point) => void, move: () => void}} on
   */
  constructor(layer, on) {
    this.#layer = layer;
    this.#on = on;
    layer.addEventListener("pointerdown", (event) => {
      if (!event.isPrimary || event.button) return;
      const { pointerId: id, clientX, clientY } = event;
      this.#press = { id, onScreen: [clientX, clientY], at: this.#pointOf(event) };
      layer.setPointerCapture(id);
    });
    layer.addEventListener("pointermove", (event) => {
      if (this.#press?.id !== event.pointerId) return;
      const gone = distance(this.#press.onScreen, [event.clientX, event.clientY]);
      if (this.drag || gone > LEAST_DRAG_PIXELS) this.drag = [this.#press.at, this.#pointOf(event)];
      on.move();
    });
    layer.addEventListener("pointerup", (event) => {
      if (this.#press?.id === event.pointerId) this.#finish(this.#press.at);
    });
    layer.addEventListener("pointercancel", () => this.drop());
    layer.addEventListener("blur", () => this.drop());
    layer.addEventListener("keydown", (event) => this.#key(event));
    layer.addEventListener("keyup", ({ key }) => {
      if (key === "Shift" && this.drag && !this.#press) this.#finish(this.drag[1]);
    });
  }

  /** Forgets whatever is under way. */
  drop() {
    this.#press = this.drag = this.cursor = null;
    this.#on.move();
  }

  /** @param {Point} at */
  #finish(at) {
    const drag = this.drag;
    this.#press = this.drag = null;
    if (drag) this.#on.drag(...drag);
    else this.#on.tap(at);
    this.#on.move();
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const [from, arrow] = [this.cursor ?? [0.5, 0.5], ARROWS[event.key]];
    if (arrow) {
      this.cursor = inShares(
        [from[0] + arrow[0] * KEY_STEP, from[1] + arrow[1] * KEY_STEP],
        [1, 1],
      );
      this.drag = event.shiftKey ? [this.drag?.[0] ?? from, this.cursor] : null;
      this.#on.move();
    } else if (event.key === "Enter" && this.cursor) this.#finish(from);
    else return;
    event.preventDefault();
  }

  /** @param {PointerEvent} event */
  #pointOf({ clientX, clientY }) {
    const { width, height } = this.#layer.viewBox.baseVal;
    const at = new DOMPoint(clientX, clientY).matrixTransform(
      this.#layer.getScreenCTM()?.inverse(),
    );
    return inShares([at.x, at.y], [width, height]);
  }
}
