// Plays a camera's pictures on canvases.

import { sleep } from "./asking.js";

// Smooth enough to follow a hand, and light enough to leave an old laptop free to referee.
const PICTURE_INTERVAL_MS = 80;
// When the picture has not changed, there is no hurry to ask again.
const IDLE_INTERVAL_MS = 250;

/**
 * Fetches pictures one at a time, so a slow viewer sees fewer and never falls behind.
 * @param {string} url It answers 304 to the tag of the newest picture.
 * @param {() => HTMLCanvasElement[] | null} canvases Those in use now. Null ends it.
 */
export async function playPictures(url, canvases) {
  let shown = "";
  for (let targets = canvases(); targets; targets = canvases()) {
    const [began, before] = [performance.now(), shown];
    const draw = (/** @type {ImageBitmap} */ picture) =>
      targets?.forEach((each) => paint(each, picture));
    // A failure means that the service has gone, which each page says in its own way.
    if (!targets.length || document.hidden) shown = "";
    else shown = (await drawNewer(url, shown, draw).catch(() => null))?.tag ?? "";
    const interval = shown === before ? IDLE_INTERVAL_MS : PICTURE_INTERVAL_MS;
    await sleep(began + interval - performance.now());
  }
}

/**
 * @param {string} url
 * @param {string} shown The tag of the picture on the screen.
 * @param {(picture: ImageBitmap) => void} draw Called if there is a newer one.
 * @param {AbortSignal} [signal]
 * @returns {Promise<{response: Response, tag: string}>} With the tag of the one shown afterwards.
 */
export async function drawNewer(url, shown, draw, signal) {
  const response = await fetch(url, { headers: { "If-None-Match": shown }, signal });
  if (response.status !== 200) return { response, tag: shown };
  const picture = await createImageBitmap(await response.blob());
  draw(picture);
  picture.close();
  return { response, tag: response.headers.get("ETag") ?? "" };
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {ImageBitmap} picture
 */
export function paint(canvas, picture, width = picture.width) {
  const height = Math.round((width * picture.height) / picture.width);
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  canvas.getContext("2d")?.drawImage(picture, 0, 0, width, height);
}
