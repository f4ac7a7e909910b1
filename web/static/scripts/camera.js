// The camera's picture, with what the referee recognises drawn over it.

import { cardLabel } from "./cards.js";
import { byId, svg } from "./dom.js";

/** @typedef {import("./shapes.js").Corners} Corners */

// Smooth enough to follow a hand, and light enough to leave an old laptop free to referee.
const PICTURE_INTERVAL_MS = 80;
// When the picture has not changed, there is no hurry to ask again.
const IDLE_INTERVAL_MS = 250;
// Labels are this share of the picture's width tall, so they read the same at any resolution.
const LABEL_HEIGHT_SHARE = 1 / 34;

/**
 * Fetches pictures one at a time, so a slow viewer sees fewer and never falls behind.
 * @param {() => boolean} isConnected
 */
export async function watchCamera(isConnected) {
  let shown = "";
  for (;;) {
    const [began, before] = [performance.now(), shown];
    if (!isConnected()) shown = "";
    // A failure means that the service has gone, which the headline already says.
    else if (!document.hidden) shown = await drawNewerThan(shown).catch(() => "");
    const interval = shown === before ? IDLE_INTERVAL_MS : PICTURE_INTERVAL_MS;
    await new Promise((resolve) => setTimeout(resolve, began + interval - performance.now()));
  }
}

/**
 * @param {import("./shapes.js").Sight | null} sight
 * @param {import("./shapes.js").Table | null} table
 */
export function showSight(sight, table) {
  const overlay = byId("overlay");
  if (!sight) return overlay.replaceChildren();
  const labelHeight = Math.max(...sight.size) * LABEL_HEIGHT_SHARE;
  const hands = sight.hands.map(([x, y, right, bottom]) =>
    svg("rect", { class: "hand", x, y, width: right - x, height: bottom - y, rx: labelHeight }),
  );
  const outlines = sight.cards.map(({ corners, held }, place) =>
    svg("polygon", {
      class: held ? "held" : "lying",
      points: corners.join(" "),
      "data-place": place,
    }),
  );
  const names = sight.piles.flatMap(({ corners, role, seat }) => {
    const name = role === "draw" && seat !== null && table?.seats[seat]?.name;
    if (!name) return [];
    return [svg("text", { class: "owner", ...middleOf(corners), "font-size": labelHeight }, name)];
  });
  const labels = sight.cards
    .filter((seen) => seen.face_up)
    .map(({ corners, card }) => {
      const y = Math.max(labelHeight / 2, Math.min(...corners.map((corner) => corner[1])));
      return cardLabel(card, middleOf(corners).x, y, labelHeight);
    });
  overlay.setAttribute("viewBox", `0 0 ${sight.size.join(" ")}`);
  overlay.replaceChildren(...hands, ...outlines, ...names, ...labels);
}

/** @param {Corners} corners */
export function middleOf(corners) {
  const mean = (/** @type {number} */ axis) =>
    corners.reduce((sum, corner) => sum + corner[axis], 0) / corners.length;
  return { x: mean(0), y: mean(1) };
}

/**
 * @param {string} shown The tag of the picture on the screen.
 * @returns {Promise<string>} The tag of the one that is there afterwards.
 */
async function drawNewerThan(shown) {
  const response = await fetch("/page/picture.jpg", { headers: { "If-None-Match": shown } });
  if (response.status !== 200) return shown;
  const picture = await createImageBitmap(await response.blob());
  for (const canvas of document.querySelectorAll("canvas")) {
    if (!canvas.matches(".live")) continue;
    if (canvas.width !== picture.width || canvas.height !== picture.height) {
      Object.assign(canvas, { width: picture.width, height: picture.height });
    }
    canvas.getContext("2d")?.drawImage(picture, 0, 0);
  }
  picture.close();
  return response.headers.get("ETag") ?? "";
}
