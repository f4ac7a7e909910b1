// The line at the top: the one thing that the room needs to know now.

import { byId, setText } from "./dom.js";

/** @typedef {{headline: string, detail: string, notice?: string}} News */

/**
 * @param {import("./shapes.js").Status} status
 * @param {import("./shapes.js").Game} game
 */
export function showStatus(status, game) {
  setText("source", status.source);
  announce(status.phase, newsOf(status, game));
}

export function showDisconnected() {
  const headline = "Not connected";
  announce("lost", { headline, detail: "Is Juse still running? Trying again.", notice: headline });
}

/**
 * @param {import("./shapes.js").Status} status
 * @param {import("./shapes.js").Game} game
 * @returns {News}
 */
function newsOf({ phase, problem }, { table, result }) {
  switch (phase) {
    case "failed":
      return { headline: "The referee has stopped", detail: `${problem}`, notice: "Stopped" };
    case "lost":
      return { headline: "Camera lost", detail: `${problem} Trying again.`, notice: "Camera lost" };
    case "ended": {
      const detail = `${table ? "" : "No card table was found in it. "}New game plays it again.`;
      return { headline: result ?? "Video ended", detail, notice: "Video ended" };
    }
  }
  if (result) return { headline: result, detail: "Gather the cards and deal again." };
  if (!table) {
    return { headline: "Looking for the table", detail: "Deal, and keep every pile in view." };
  }
  const mover = table.to_move === null ? "Anyone" : table.seats[table.to_move].name;
  return { headline: `${mover} to play`, detail: "Following the game" };
}

/**
 * @param {string} phase
 * @param {News} news
 */
function announce(phase, { headline, detail, notice = "" }) {
  document.body.dataset.phase = phase;
  setText("headline", headline);
  setText("detail", detail);
  setText("camera-notice", notice);
  byId("camera-notice").hidden = !notice;
}
