// How a game came into the library, in words.

import { tr, trp } from "../scripts/language.js";

/** @type {Record<string, string>} */
export const ORIGINS = {
  camera: trp("a game that a camera followed", "Live"),
  taps: tr("By taps"),
  video: tr("From a video"),
  record: trp("a game from a typed record", "Typed"),
  practice: tr("Practice"),
};
