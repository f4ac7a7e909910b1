// The row of cameras to choose from, each with a preview, and the chosen one's live picture.

import { showJoinLink } from "../access/join.js";
import { ask } from "../scripts/asking.js";
import { byId, html, onClick, setText } from "../scripts/dom.js";
import { input } from "../scripts/forms.js";
import { offerAdding } from "./adding.js";
import { watchCamera } from "./pictures.js";

/**
 * @typedef {object} Camera
 * @property {string} id
 * @property {"webcam" | "phone" | "stream" | "video"} kind
 * @property {string} name
 * @property {string | null} phone Its number.
 * @property {boolean} can_forget
 * @property {{id: number, title: string} | null} table The one that is using it.
 */

/** @typedef {{label: HTMLElement, radio: HTMLInputElement, thumbnail: HTMLCanvasElement}} Tile */

const NO_CAMERA = "taps";
const NOTHING_CHOSEN =
  "Plug in a webcam, or choose “Use my phone”. It should hang about a metre above the table.";

export class Chooser {
  /** null is a game by taps, and undefined is no choice yet. @type {Camera | null | undefined} */
  chosen;
  isLive = false;
  #onChange;
  /** @type {Camera[]} */
  #cameras = [];
  /** @type {Map<string, Tile>} */
  #tiles = new Map();
  #watching = new AbortController();
  /** @type {HTMLDialogElement | undefined} */
  #code;

  /** @param {() => void} onChange For when `chosen` or `isLive` changes. */
  constructor(onChange) {
    this.#onChange = onChange;
    offerAdding((camera) => this.#added(camera));
    onClick("search", () => this.#search());
    onClick("show-code", () => this.#showCode());
    onClick("use-phone", async () => {
      const phone = await ask("/page/cameras/phone", {});
      if (!phone) return;
      await this.#added(phone);
      this.#showCode();
    });
    onClick("forget", async () => {
      if (!(await ask(`/page/cameras/${this.chosen?.id}/forget`, {}))) return;
      this.#choose(undefined);
      await this.#list();
    });
  }

  /**
   * Lists the cameras, and chooses last time's, or else the webcam that was plugged in last.
   * @param {string | null | undefined} wanted
   */
  async open(wanted) {
    const chooseWanted = () => {
      const camera = wanted === null ? null : this.#cameras.find(({ id }) => id === wanted);
      if (this.chosen === undefined && camera !== undefined) this.#choose(camera);
    };
    await this.#list(); // At once, since a search for webcams can be slow.
    chooseWanted();
    await this.#list("?search");
    chooseWanted();
    if (this.chosen === undefined) this.#choose(this.#freeWebcams().at(-1));
  }

  async #search() {
    const known = new Set(this.#cameras.map(({ id }) => id));
    setText("search", "Looking…");
    await this.#list("?search");
    const found = this.#freeWebcams().find(({ id }) => !known.has(id));
    setText("search", found ? "Look for webcams again" : "No new webcam found. Look again");
    if (found) this.#choose(found);
  }

  #freeWebcams() {
    return this.#cameras.filter(({ kind, table }) => kind === "webcam" && !table);
  }

  /** @param {Camera} camera */
  async #added(camera) {
    await this.#list();
    this.#choose(camera);
  }

  async #list(query = "") {
    this.#cameras = (await ask(`/page/cameras${query}`))?.cameras ?? this.#cameras;
    const labels = [...this.#cameras, null].map((camera) => this.#tileOf(camera).label);
    const row = byId("cameras");
    const isSame = labels.every((label, place) => row.children[place] === label);
    if (!isSame || row.children.length !== labels.length) row.replaceChildren(...labels);
  }

  /** @param {Camera | null} camera */
  #tileOf(camera) {
    const id = camera?.id ?? NO_CAMERA;
    const known = this.#tiles.get(id);
    if (known) return known;
    const radio = input({ type: "radio", name: "camera" });
    const thumbnail = /** @type {HTMLCanvasElement} */ (html("canvas", { width: 16, height: 9 }));
    const note = camera ? camera.table && `At ${camera.table.title}` : "Tap in the moves";
    const label = html(
      "label",
      { class: "tile camera", "data-state": camera ? "connecting" : "none" },
      radio,
      html("span", { class: "thumbnail" }, thumbnail),
      html("b", {}, camera?.name.replace(/^The stream at \w+:\/\//, "") ?? "No camera"),
      note && html("small", {}, note),
    );
    radio.addEventListener("change", () => this.#choose(camera));
    this.#tiles.set(id, { label, radio, thumbnail });
    if (camera) {
      const signal = new AbortController().signal;
      watchCamera(id, { thumbnail }, ({ state }) => (label.dataset.state = state), signal);
    }
    return { label, radio, thumbnail };
  }

  /** @param {Camera | null | undefined} camera */
  #choose(camera) {
    this.#watching.abort();
    this.#watching = new AbortController();
    this.chosen = camera;
    const chosenTile = camera === undefined ? undefined : this.#tileOf(camera);
    for (const { radio } of this.#tiles.values()) radio.checked = radio === chosenTile?.radio;
    byId("forget").hidden = !camera?.can_forget;
    if (camera && chosenTile) {
      const whole = /** @type {HTMLCanvasElement} */ (byId("picture"));
      const tell = (/** @type {import("./pictures.js").Sight} */ { state, problem }) => {
        chosenTile.label.dataset.state = state;
        if (state === "live") this.#code?.close();
        if (this.#show(state === "live" ? "" : (problem ?? "Connecting…"))) this.#onChange();
      };
      this.#show("Connecting…");
      const canvases = { whole, thumbnail: chosenTile.thumbnail };
      watchCamera(camera.id, canvases, tell, this.#watching.signal);
    } else {
      const byTaps = "Someone taps each move into the table's page, and Juse judges it.";
      this.#show(camera === null ? byTaps : NOTHING_CHOSEN);
    }
    this.#onChange();
  }

  /**
   * @param {string} words Why there is no picture, or nothing if there is one.
   * @returns {boolean} Whether the picture came or went.
   */
  #show(words) {
    const wasLive = this.isLive;
    this.isLive = !words;
    byId("picture").hidden = !this.isLive;
    byId("no-picture").hidden = this.isLive;
    byId("show-code").hidden = !this.chosen?.phone;
    setText("no-picture-words", words);
    return wasLive !== this.isLive;
  }

  #showCode() {
    const camera = Number(this.chosen?.phone);
    this.#code = showJoinLink({ role: "camera", camera, title: "Use my phone" });
  }
}
