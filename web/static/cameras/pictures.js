// Shows a camera that no table has yet, and says whether it gives a picture.

import { sleep } from "../scripts/asking.js";
import { tr } from "../scripts/language.js";
import { drawNewer, paint } from "../scripts/pictures.js";

const LIVE_MS = 100; // Quick enough to aim by.
const SLOW_MS = 600; // While nothing changes, and for a thumbnail.
const THUMBNAIL_PICTURES = 4; // A webcam's first ones are dark, until it has set its exposure.
const THUMBNAIL_WIDTH = 240;

/**
 * @typedef {object} Sight
 * @property {"connecting" | "live" | "lost"} state
 * @property {string} [problem]
 */

/**
 * Fetches one picture at a time, so a slow page sees fewer and never falls behind.
 * A thumbnail soon stops asking, which lets the camera go.
 * @param {string} camera Its id.
 * @param {{whole?: HTMLCanvasElement, thumbnail?: HTMLCanvasElement}} canvases
 * @param {(sight: Sight) => void} tell
 * @param {AbortSignal} signal
 */
export async function watchCamera(camera, { whole, thumbnail }, tell, signal) {
  const draw = (/** @type {ImageBitmap} */ picture) => {
    if (whole && !signal.aborted) paint(whole, picture);
    if (thumbnail) paint(thumbnail, picture, THUMBNAIL_WIDTH);
  };
  let tag = "";
  for (let answers = 0; !signal.aborted && (whole || answers < THUMBNAIL_PICTURES);) {
    const [began, before] = [performance.now(), tag];
    try {
      if (!document.hidden) {
        const newest = await drawNewer(`/page/cameras/${camera}/picture.jpg`, tag, draw, signal);
        const sight = await sightIn(newest.response);
        tag = sight.state === "live" ? newest.tag : "";
        if (sight.state !== "connecting") answers += 1;
        if (!signal.aborted) tell(sight);
      }
    } catch {
      if (!signal.aborted) tell({ state: "lost", problem: tr("Juse does not answer.") });
    }
    const interval = whole && tag !== before ? LIVE_MS : SLOW_MS;
    await sleep(began + interval - performance.now());
  }
}

/**
 * @param {Response} response
 * @returns {Promise<Sight>}
 */
async function sightIn(response) {
  if (response.status === 204) return { state: "connecting" };
  if (response.status < 400) return { state: "live" };
  return { state: "lost", problem: (await response.json()).problem };
}
