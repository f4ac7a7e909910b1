// Keeps a canvas filled with a camera's picture.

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
  let tag = "";
  for (let answers = 0; !signal.aborted && (whole || answers < THUMBNAIL_PICTURES);) {
    const [began, before] = [performance.now(), tag];
    try {
      if (!document.hidden) {
        const headers = { "If-None-Match": tag };
        const response = await fetch(`/page/cameras/${camera}/picture.jpg`, { headers, signal });
        if (response.status === 200) {
          const picture = await createImageBitmap(await response.blob());
          if (whole && !signal.aborted) paint(whole, picture, picture.width);
          if (thumbnail) paint(thumbnail, picture, THUMBNAIL_WIDTH);
          picture.close();
        }
        const sight = await sightIn(response);
        tag = sight.state === "live" ? (response.headers.get("ETag") ?? tag) : "";
        if (sight.state !== "connecting") answers += 1;
        if (!signal.aborted) tell(sight);
      }
    } catch {
      if (!signal.aborted) tell({ state: "lost", problem: "Juse does not answer." });
    }
    const interval = whole && tag !== before ? LIVE_MS : SLOW_MS;
    await new Promise((resolve) => setTimeout(resolve, began + interval - performance.now()));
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

/**
 * @param {HTMLCanvasElement} canvas
 * @param {ImageBitmap} picture
 * @param {number} width
 */
function paint(canvas, picture, width) {
  const height = Math.round((width * picture.height) / picture.width);
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  canvas.getContext("2d")?.drawImage(picture, 0, 0, width, height);
}
