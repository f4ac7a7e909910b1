// Several names or figures in a row.

import { trp } from "./language.js";

/** @param {string[]} items */
export function withCommas(items) {
  return items.join(trp("between the items of a list", ", "));
}
