// A live camera shows one table, so starting another on it ends the first.

import { confirm } from "../scripts/forms.js";
import { tr } from "../scripts/language.js";

/**
 * @param {import("./chooser.js").Camera["table"] | undefined} table The one that has the camera.
 * @returns {Promise<boolean>} Whether the new table may start.
 */
export async function mayEnd(table) {
  if (!table) return true;
  const parts = { table: table.title };
  const words = tr(
    "{table} is using this camera. If it ends, its games are kept under Games, and one that is being played stays unfinished.",
    parts,
  );
  return confirm(tr("End {table}?", parts), [words], tr("End it and start"));
}
