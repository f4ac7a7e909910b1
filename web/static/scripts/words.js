// Numbers and dates as people say them.

/**
 * As in 3:07, or 1:03:07.
 * @param {number} seconds
 */
export function clock(seconds) {
  const whole = Math.max(0, Math.floor(seconds));
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  const two = (/** @type {number} */ part) => `${part}`.padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(whole % 60)}`;
}

/**
 * Roughly, as in "3 min".
 * @param {number} seconds
 */
export function span(seconds) {
  if (seconds < 55) return `${Math.max(5, 5 * Math.round(seconds / 5))} s`;
  const minutes = Math.round(seconds / 60);
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/**
 * @param {number} number
 * @param {string} noun
 */
export function count(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

/** @param {string} stamp */
export function date(stamp) {
  return new Date(stamp).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}

/**
 * Rounded down, so that 100% means no foul at all.
 * @param {number | null} share
 */
export function percent(share) {
  return share === null ? "–" : `${Math.floor(100 * share + 1e-9)}%`;
}

/** @param {number | null} seconds */
export function pause(seconds) {
  return seconds === null ? "–" : `${seconds.toFixed(1)} s`;
}

/** @param {...(string | false | null | undefined)} parts */
export function dotted(...parts) {
  return parts.filter(Boolean).join(" · ");
}
