// A live camera shows one table, so starting another on it ends the first.

import { confirm } from "../scripts/forms.js";

/**
 * @param {import("./chooser.js").Camera["table"] | undefined} table The one that has the camera.
 * @returns {Promise<boolean>} Whether the new table may start.
 */
export async function mayEnd(table) {
  if (!table) return true;
  const words = `${table.title} is using this camera. If it ends, its games are kept under Games,
    and one that is being played stays unfinished.`;
  return confirm(`End ${table.title}?`, [words], "End it and start");
}
