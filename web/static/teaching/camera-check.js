// Shows the camera during a guided first game, and has set-up's live check look at the table.

import { watchCamera } from "../cameras/pictures.js";
import { peek, sleep } from "../scripts/asking.js";
import { byId, nothing, render, svg } from "../scripts/dom.js";
import { cardLabels, drawOver, labelHeight } from "../scripts/overlay.js";
import { query } from "./choice.js";

/** @typedef {import("./first-game.js").Check} Check */
/** @typedef {import("../shapes.js").CheckupJson} Checkup */

const REST_MS = 800; // Between checks, each of which keeps the computer busy.

export class CameraCheck {
  #plan;
  #report;
  #watching = new AbortController();
  #size = [1, 1];

  /**
   * @param {import("./first-game.js").Plan} plan
   * @param {(checks: Check[]) => void} report
   */
  constructor(plan, report) {
    this.#plan = plan;
    this.#report = report;
  }

  /**
   * @param {boolean} isShown
   * @param {((checkup: Checkup) => Check[]) | undefined} check Without one, seats are numbered.
   */
  follow(isShown, check) {
    this.#watching.abort();
    const [{ signal }, { camera }] = [(this.#watching = new AbortController()), this.#plan];
    byId("view").hidden = !(isShown && camera);
    if (!isShown || !camera) return;
    const whole = /** @type {HTMLCanvasElement} */ (byId("picture"));
    const tell = (/** @type {import("../cameras/pictures.js").Sight} */ { state, problem }) => {
      if (state === "lost" && problem && check) this.#report([{ is: "fault", says: [problem] }]);
    };
    watchCamera(camera.id, { whole }, tell, signal);
    render(check ? nothing : this.#seatNumbers(), byId("marks"));
    if (check) this.#keepChecking(camera.id, check, signal);
  }

  /**
   * @param {string} camera
   * @param {(checkup: Checkup) => Check[]} check
   * @param {AbortSignal} signal
   */
  async #keepChecking(camera, check, signal) {
    const { choice, deck, players } = this.#plan;
    const path = `/page/setup/check/${camera}${query({ game: choice.game }, { deck, players })}`;
    while (!signal.aborted) {
      /** @type {Checkup | null} */
      const checkup = document.hidden ? null : await peek(path, signal);
      if (checkup && !signal.aborted) {
        this.#label(checkup);
        this.#report(check(checkup));
      }
      await sleep(REST_MS);
    }
  }

  /** @param {Checkup} checkup */
  #label({ size, cards }) {
    this.#size = size;
    const outlines = cards.map(({ corners }) => svg`<polygon points=${corners.join(" ")} />`);
    drawOver(byId("marks"), size, [outlines, cardLabels(cards, size)]);
  }

  #seatNumbers() {
    const [width, height] = this.#size;
    const r = labelHeight(this.#size);
    return this.#plan.places.map(([x, y], n) => {
      return svg`<g class="seat-number" transform="translate(${x * width} ${y * height})">
        <circle r=${r} /><text font-size=${1.4 * r}>${n + 1}</text>
      </g>`;
    });
  }
}
