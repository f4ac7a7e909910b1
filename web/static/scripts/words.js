// Numbers and dates as people say them.

import { language, tr } from "./language.js";

/** They are slow to make. @type {Record<string, Intl.NumberFormat>} */
const NUMBER_FORMATS = {};

/**
 * As in 3:07, or 1:03:07.
 * @param {number} seconds
 */
export function clock(seconds) {
  const whole = Math.max(0, Math.floor(seconds));
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  const two = (/** @type {number} */ part) => number(part, { minimumIntegerDigits: 2 });
  return `${hours ? `${number(hours)}:${two(minutes)}` : number(minutes)}:${two(whole % 60)}`;
}

/**
 * Roughly, as in "3 min".
 * @param {number} seconds
 */
export function span(seconds) {
  if (seconds < 55) return tr("{seconds} s", { seconds: Math.max(5, 5 * Math.round(seconds / 5)) });
  const minutes = Math.round(seconds / 60);
  if (minutes < 60) return tr("{minutes} min", { minutes });
  return tr("{hours} h {minutes} min", { hours: Math.floor(minutes / 60), minutes: minutes % 60 });
}

/**
 * In the viewer's digits.
 * @param {number} value
 * @param {Intl.NumberFormatOptions} [options]
 */
export function number(value, options) {
  const style = JSON.stringify(options ?? {});
  return (NUMBER_FORMATS[style] ??= new Intl.NumberFormat(language.tag, options)).format(value);
}

/** @param {string} stamp */
export function date(stamp) {
  return new Date(stamp).toLocaleString(language.tag, { dateStyle: "medium", timeStyle: "short" });
}

/**
 * Rounded down, so that 100% means no foul at all.
 * @param {number | null} share
 */
export function percent(share) {
  return share === null ? "–" : number(Math.floor(100 * share + 1e-9) / 100, { style: "percent" });
}

/** @param {number | null} seconds */
export function pause(seconds) {
  const tenths = { minimumFractionDigits: 1, maximumFractionDigits: 1 };
  return seconds === null ? "–" : tr("{seconds} s", { seconds: number(seconds, tenths) });
}

/** @param {...(string | false | null | undefined)} parts */
export function dotted(...parts) {
  return parts.filter(Boolean).join(" · ");
}

/** @param {...(string | false | null | undefined)} parts Whole ones. */
export function sentences(...parts) {
  return parts.filter(Boolean).join(" ");
}
