// How a game came into the library, in words.

/** @type {Record<string, string>} */
export const ORIGINS = {
  camera: "Live",
  taps: "By taps",
  video: "From a video",
  record: "Typed",
  practice: "Practice",
};
