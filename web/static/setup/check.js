// The live check: what to fix, in words and on the picture.

import { peek } from "../scripts/asking.js";
import { byId, html, nothing, render, setText, svg } from "../scripts/dom.js";
import { tr } from "../scripts/language.js";
import { cardLabels, drawOver } from "../scripts/overlay.js";

/** @typedef {import("../shapes.js").CheckupJson} Checkup */

// A check keeps the computer busy, and a game may be going on at another table.
const LEAST_REST_MS = 700;

export class LiveCheck {
  #onCheckup;
  /** @type {string | null} */
  #path = null;
  #wake = () => {};

  /** @param {(checkup: Checkup | null) => void} onCheckup */
  constructor(onCheckup) {
    this.#onCheckup = onCheckup;
    this.#run();
  }

  /**
   * @param {string | null} camera Its id, or null while there is no picture.
   * @param {URLSearchParams} game What is to be played.
   */
  follow(camera, game) {
    const path = camera && `/page/setup/check/${camera}?${game}`;
    if (path === this.#path) return;
    if (!camera || !this.#path?.includes(camera)) {
      this.#show(null);
      if (camera) render([item("waiting", tr("Checking the picture…"), "")], byId("findings"));
    }
    this.#path = path;
    this.#wake();
  }

  async #run() {
    for (;;) {
      const [path, began] = [this.#path, performance.now()];
      if (path && !document.hidden && !document.querySelector("dialog[open]")) {
        // A failure is the camera's or the service's, and the picture already says so.
        const checkup = await peek(path);
        if (checkup && path === this.#path) this.#show(checkup);
      }
      if (path !== this.#path) continue;
      await new Promise((resolve) => {
        this.#wake = () => resolve(null);
        setTimeout(resolve, Math.max(LEAST_REST_MS, performance.now() - began));
      });
    }
  }

  /** @param {Checkup | null} checkup */
  #show(checkup) {
    const items = (checkup?.findings ?? []).map(({ fault, what, remedy }) =>
      item(fault === "not-dealt" ? "waiting" : "fault", what, remedy),
    );
    if (checkup && !items.length) {
      items.push(item("good", tr("Ready."), tr("The picture is good, and the cards are dealt.")));
    }
    render(items, byId("findings"));
    setText("mounting", checkup?.mounting ?? "");
    mark(checkup);
    this.#onCheckup(checkup);
  }
}

/**
 * @param {"good" | "waiting" | "fault"} kind
 * @param {string} what
 * @param {string} remedy
 */
function item(kind, what, remedy) {
  return html`<li class=${kind}>
    <span><b>${what}</b> ${remedy}</span>
  </li>`;
}

/** @param {Checkup | null} checkup */
function mark(checkup) {
  const marks = byId("marks");
  if (!checkup) return render(nothing, marks);
  const outline = (
    /** @type {import("../shapes.js").SeenPileJson["corners"]} */ corners,
    kind = "",
  ) => svg`<polygon class=${kind} points=${corners.join(" ")} />`;
  const outlines = [
    ...checkup.cards.map(({ corners }) => outline(corners)),
    ...checkup.findings.flatMap(({ where }) => where.map((corners) => outline(corners, "faulty"))),
  ];
  drawOver(marks, checkup.size, [outlines, cardLabels(checkup.cards, checkup.size)]);
}
