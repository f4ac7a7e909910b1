// The row of cameras to choose from, each with a preview, and the chosen one's live picture.

import { showJoinLink } from "../access/join.js";
import { ask } from "../scripts/asking.js";
import { byId, html, nothing, onClick, render, repeat, setText } from "../scripts/dom.js";
import { radio } from "../scripts/forms.js";
import { tr } from "../scripts/language.js";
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

/** @typedef {{state: string, thumbnail: HTMLCanvasElement}} Preview */

const HOST = /:\/\/([^\s\u2069]+)/; // Of a stream's name, all that a tile has room for.
const NOTHING_CHOSEN = tr(
  "Plug in a webcam, or choose “Use my phone”. It should hang about a metre above the table.",
);

export class Chooser {
  /** null is a game by taps, and undefined is no choice yet. @type {Camera | null | undefined} */
  chosen;
  isLive = false;
  #onChange;
  /** @type {Camera[]} */
  #cameras = [];
  /** By the camera's id. @type {Map<string | undefined, Preview>} */
  #previews = new Map();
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
    setText("search", tr("Looking…"));
    await this.#list("?search");
    const found = this.#freeWebcams().find(({ id }) => !known.has(id));
    setText("search", found ? tr("Look for webcams again") : tr("No new webcam found. Look again"));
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
    this.#draw();
  }

  #draw() {
    const tiles = repeat(
      [...this.#cameras, null],
      (each) => each?.id,
      (each) => this.#tile(each),
    );
    render(tiles, byId("cameras"));
  }

  /** @param {Camera | null} camera */
  #tile(camera) {
    const { state, thumbnail } = this.#previewOf(camera);
    const isChosen = this.chosen !== undefined && camera?.id === this.chosen?.id;
    const note = camera
      ? camera.table && tr("At {table}", { table: camera.table.title })
      : tr("Tap in the moves");
    return html`<label class="tile camera" data-state=${state}>
      ${radio("camera", isChosen, () => this.#choose(camera))}
      <span class="thumbnail">${thumbnail}${state === "lost" ? tr("No picture") : nothing}</span>
      <b><bdi>${camera?.name.match(HOST)?.[1] ?? camera?.name ?? tr("No camera")}</bdi></b>
      ${note ? html`<small>${note}</small>` : nothing}
    </label>`;
  }

  /**
   * The first call for a camera begins to fetch its thumbnail.
   * @param {Camera | null} camera
   * @returns {Preview}
   */
  #previewOf(camera) {
    const known = this.#previews.get(camera?.id);
    if (known) return known;
    const thumbnail = Object.assign(document.createElement("canvas"), { width: 16, height: 9 });
    const preview = { state: camera ? "connecting" : "none", thumbnail };
    this.#previews.set(camera?.id, preview);
    if (camera) this.#watch(camera, undefined, new AbortController().signal);
    return preview;
  }

  /**
   * @param {Camera} camera
   * @param {HTMLCanvasElement | undefined} whole For the chosen camera's live picture.
   * @param {AbortSignal} signal
   */
  #watch(camera, whole, signal) {
    const preview = this.#previewOf(camera);
    const tell = (/** @type {import("./pictures.js").Sight} */ { state, problem }) => {
      preview.state = state;
      this.#draw();
      if (!whole) return;
      if (state === "live") this.#code?.close();
      if (this.#show(state === "live" ? "" : (problem ?? tr("Connecting…")))) this.#onChange();
    };
    watchCamera(camera.id, { whole, thumbnail: preview.thumbnail }, tell, signal);
  }

  /** @param {Camera | null | undefined} camera */
  #choose(camera) {
    this.#watching.abort();
    this.#watching = new AbortController();
    this.chosen = camera;
    this.#draw();
    byId("forget").hidden = !camera?.can_forget;
    if (camera) {
      this.#show(tr("Connecting…"));
      this.#watch(
        camera,
        /** @type {HTMLCanvasElement} */ (byId("picture")),
        this.#watching.signal,
      );
    } else {
      const byTaps = tr("Someone taps each move into the table's page, and Juse judges it.");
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
    this.#code = showJoinLink({ role: "camera", camera, title: tr("Use my phone") });
  }
}
