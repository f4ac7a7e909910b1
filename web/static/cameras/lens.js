// A phone's rear camera, as one JPEG after another.

import { tr } from "../scripts/language.js";

// A card's index needs 1080p. These are wishes, so a lesser camera still opens.
const WANTED = {
  facingMode: { ideal: "environment" },
  width: { ideal: 1920 },
  height: { ideal: 1080 },
  frameRate: { ideal: 15 },
};
const LONGEST_SIDE = 1920;
const JPEG_QUALITY = 0.8; // About 200 KB at 1080p, and the reader does no better with more.
// A camera that gives no new frame for this long has hung, and is opened again.
const HUNG_MS = 4000;
// The screen and the picture turn one after the other, within this long.
const TURNING_MS = 500;

/** @type {Record<string, string>} */
const CAUSES = {
  NotAllowedError: tr(
    "Allow this page to use the camera, in the browser's settings for this site.",
  ),
  NotFoundError: tr("This device has no camera."),
  NotReadableError: tr("Another app is using the camera. Close it."),
};

/**
 * A device that lies flat turns its picture at the least tilt, which would move every pile.
 * @param {boolean} isUpright Whether the picture is taller than it is wide.
 * @returns {number} The clockwise quarter turns that undo that, and lay it on its long side.
 */
function quartersBack(isUpright) {
  const turned = (screen.orientation?.angle ?? 0) / 90;
  const isUprightAtRest = isUpright === (turned % 2 === 0); // A phone is, and many a tablet is not.
  return turned - Number(isUprightAtRest);
}

export class Lens {
  #video;
  #canvas = document.createElement("canvas");
  /** @type {MediaStreamTrack | undefined} */
  #track;
  #shown = { time: -1, at: 0 };
  #turn = { quarters: 0, at: 0 };

  /** @param {HTMLVideoElement} video */
  constructor(video) {
    this.#video = video;
  }

  /** As in "1920 × 1080". */
  get size() {
    return `${this.#canvas.width} × ${this.#canvas.height}`;
  }

  /**
   * Opens the camera if it has to. Throws an error whose message says what to do.
   * @returns {Promise<Blob | null>} null if there is no new frame: a still must not pass for live.
   */
  async picture() {
    const video = this.#video;
    if (this.#track?.readyState !== "live") await this.#open();
    if (video.paused) video.play().catch(() => {}); // A phone pauses it behind another app.
    const hasFrame = video.videoWidth && video.readyState >= video.HAVE_CURRENT_DATA;
    if (!hasFrame || this.#track?.muted || video.currentTime === this.#shown.time) {
      if (!document.hidden && performance.now() > this.#shown.at + HUNG_MS) this.#track?.stop();
      return null;
    }
    this.#shown = { time: video.currentTime, at: performance.now() };
    const quarters = quartersBack(video.videoHeight > video.videoWidth);
    if (quarters !== this.#turn.quarters) this.#turn = { quarters, at: performance.now() };
    if (performance.now() < this.#turn.at + TURNING_MS) return null;
    this.#draw(quarters);
    return new Promise((resolve) => this.#canvas.toBlob(resolve, "image/jpeg", JPEG_QUALITY));
  }

  async #open() {
    if (!navigator.mediaDevices) {
      throw new Error(
        tr("This browser gives no camera here. Scan the code with Safari or Chrome."),
      );
    }
    const stream = await navigator.mediaDevices.getUserMedia({ video: WANTED }).catch((error) => {
      throw new Error(CAUSES[error.name] ?? tr("The camera does not open. Trying again."));
    });
    [this.#track] = stream.getVideoTracks();
    this.#video.srcObject = stream;
    this.#shown = { time: -1, at: performance.now() };
  }

  /** @param {number} quarters */
  #draw(quarters) {
    const { videoWidth, videoHeight } = this.#video;
    const canvas = this.#canvas;
    const scale = Math.min(1, LONGEST_SIDE / Math.max(videoWidth, videoHeight));
    const [long, short] = [Math.max, Math.min].map((pick) =>
      Math.round(scale * pick(videoWidth, videoHeight)),
    );
    if (canvas.width !== long || canvas.height !== short) {
      Object.assign(canvas, { width: long, height: short });
    }
    const context = canvas.getContext("2d", { alpha: false });
    if (!context) return;
    const [width, height] = videoHeight > videoWidth ? [short, long] : [long, short];
    context.setTransform(1, 0, 0, 1, long / 2, short / 2);
    context.rotate((quarters * Math.PI) / 2);
    context.drawImage(this.#video, -width / 2, -height / 2, width, height);
  }
}
