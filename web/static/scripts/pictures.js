// Plays a camera's pictures on canvases.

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
    // A failure means that the service has gone, which each page says in its own way.
    if (!targets.length || document.hidden) shown = "";
    else shown = await drawNewerThan(url, shown, targets).catch(() => "");
    const interval = shown === before ? IDLE_INTERVAL_MS : PICTURE_INTERVAL_MS;
    await new Promise((resolve) => setTimeout(resolve, began + interval - performance.now()));
  }
}

/**
 * @param {string} url
 * @param {string} shown The tag of the picture on the screen.
 * @param {HTMLCanvasElement[]} canvases
 * @returns {Promise<string>} The tag of the one that is there afterwards.
 */
async function drawNewerThan(url, shown, canvases) {
  const response = await fetch(url, { headers: { "If-None-Match": shown } });
  if (response.status !== 200) return shown;
  const picture = await createImageBitmap(await response.blob());
  for (const canvas of canvases) {
    if (canvas.width !== picture.width || canvas.height !== picture.height) {
      Object.assign(canvas, { width: picture.width, height: picture.height });
    }
    canvas.getContext("2d")?.drawImage(picture, 0, 0);
  }
  picture.close();
  return response.headers.get("ETag") ?? "";
}
