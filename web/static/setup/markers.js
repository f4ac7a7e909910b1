// The seats' numbers and names on the picture. Each can be dragged, or moved by the arrow keys.

import { byId, svg } from "../scripts/dom.js";

/** @typedef {import("./shapes.js").Place} Place */
/** @typedef {{name: string, place: Place, isGuess: boolean}} Marker */

const RADIUS_SHARE = 1 / 44; // Of the picture's width.
const RADIUS = 20; // In a marker's own units, which the style sheet uses too.
const KEY_STEP = 0.02;
const LEAST_DRAG_PIXELS = 6; // Less is a tap, which goes to the seat's name.
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Markers {
  #layer = /** @type {SVGSVGElement} */ (/** @type {Element} */ (byId("seat-marks")));
  #size = [1, 1];
  /** @type {Marker[]} */
  #markers = [];
  #onMove;
  #onTap;

  /**
   * @param {(seat: number, place: Place) => void} onMove
   * @param {(seat: number) => void} onTap
   */
  constructor(onMove, onTap) {
    this.#onMove = onMove;
    this.#onTap = onTap;
  }

  /**
   * Elements are kept from one call to the next, so that a drag or the focus is not lost.
   * @param {Marker[]} markers
   * @param {[number, number]} size The picture's.
   */
  show(markers, size) {
    const layer = this.#layer;
    [this.#markers, this.#size] = [markers, size];
    layer.setAttribute("viewBox", `0 0 ${size.join(" ")}`);
    while (layer.children.length > markers.length) layer.lastChild?.remove();
    while (layer.children.length < markers.length) layer.append(this.#make(layer.children.length));
    markers.forEach(({ name, place: [x, y], isGuess }, seat) => {
      const element = layer.children[seat];
      const scale = (Math.max(...size) * RADIUS_SHARE) / RADIUS;
      element.setAttribute("transform", `translate(${x * size[0]} ${y * size[1]}) scale(${scale})`);
      element.setAttribute("aria-label", `Seat ${seat + 1}. ${name}. Arrow keys move it.`);
      element.classList.toggle("guess", isGuess);
      const label = element.children[2];
      label.setAttribute("y", `${(y > 0.85 ? -1.9 : 1.9) * RADIUS}`);
      label.textContent = name;
    });
  }

  /** @param {number} seat */
  #make(seat) {
    const element = svg(
      "g",
      { class: "marker", tabindex: 0, role: "button" },
      svg("circle", { r: RADIUS }),
      svg("text", { class: "digit" }, `${seat + 1}`),
      svg("text", { class: "who" }),
    );
    /** @type {{x: number, y: number, isDrag: boolean} | null} */
    let press = null;
    const viewfinder = /** @type {HTMLElement} */ (this.#layer.parentElement);
    element.addEventListener("pointerdown", (event) => {
      press = { x: event.clientX, y: event.clientY, isDrag: false };
      element.setPointerCapture(event.pointerId);
      // The picture gives way to the live check's words, but must not move under a finger.
      viewfinder.style.flex = `0 0 ${viewfinder.getBoundingClientRect().height}px`;
    });
    element.addEventListener("lostpointercapture", () => (viewfinder.style.flex = ""));
    element.addEventListener("pointermove", ({ clientX, clientY }) => {
      if (!press) return;
      press.isDrag ||= Math.hypot(clientX - press.x, clientY - press.y) > LEAST_DRAG_PIXELS;
      const at = new DOMPoint(clientX, clientY).matrixTransform(
        this.#layer.getScreenCTM()?.inverse(),
      );
      if (press.isDrag) this.#move(seat, at.x / this.#size[0], at.y / this.#size[1]);
    });
    element.addEventListener("pointercancel", () => (press = null));
    element.addEventListener("click", () => {
      if (!press?.isDrag) this.#onTap(seat);
      press = null;
    });
    element.addEventListener("pointerup", () => setTimeout(() => (press = null)));
    element.addEventListener("keydown", (event) => {
      const [[x, y], arrow] = [this.#markers[seat].place, ARROWS[event.key]];
      if (arrow) this.#move(seat, x + arrow[0] * KEY_STEP, y + arrow[1] * KEY_STEP);
      else if (event.key === "Enter" || event.key === " ") this.#onTap(seat);
      else return;
      event.preventDefault();
    });
    return element;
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
