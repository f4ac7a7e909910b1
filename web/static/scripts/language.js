// The viewer's language. Importing this translates the words of the page's own HTML.

// @ts-expect-error The service writes it for each viewer.
import written from "/page/catalogue.js";

/**
 * @type {{code: string, tag: string, direction: string, names: Record<string, string>,
 *   plurals: number[], messages: Record<string, string | string[]>}}
 */
export const language = written;

/** @typedef {Record<string, string | number>} Parts */

const SPOKEN_ATTRIBUTES = ["alt", "aria-label", "placeholder", "title"];
const RIGHT_TO_LEFT = /[\u0590-\u08ff]/;
const NUMBERS = new Intl.NumberFormat(language.tag);

/**
 * @param {string} english A whole message, with its parts named in braces.
 * @param {Parts} [parts]
 */
export function tr(english, parts) {
  return filled(lookUp(english) || english, parts).join("");
}

/**
 * @param {string} singular
 * @param {string} plural
 * @param {number} count It is also a part.
 * @param {Parts} [parts]
 */
export function trn(singular, plural, count, parts) {
  const form = language.plurals[count < 200 ? count : 100 + (count % 100)];
  const template = language.messages[singular]?.[form] || (count === 1 ? singular : plural);
  return filled(template, { count, ...parts }).join("");
}

/**
 * @param {string} context What tells it from another message with the same English.
 * @param {string} english
 * @param {Parts} [parts]
 */
export function trp(context, english, parts) {
  return filled(lookUp(`${context}\x04${english}`) || english, parts).join("");
}

/**
 * A message whose parts are drawn, such as a card or a link.
 * @param {string} english
 * @param {Record<string, import("./dom.js").Content>} parts
 */
export function trDrawn(english, parts) {
  return filled(lookUp(english) || english, parts);
}

/** @param {string} key */
function lookUp(key) {
  return Object.hasOwn(language.messages, key) ? `${language.messages[key]}` : "";
}

/**
 * @param {string} template
 * @param {Record<string, import("./dom.js").Content>} [parts]
 */
function filled(template, parts) {
  if (!parts) return [template];
  return template.split(/\{(\w+)\}/).map((piece, n) => {
    if (n % 2 === 0) return piece;
    const part = parts[piece];
    if (typeof part === "number") return NUMBERS.format(part);
    const runsAgainst = language.direction === "rtl" || RIGHT_TO_LEFT.test(`${part}`);
    return typeof part === "string" && runsAgainst ? `\u2068${part}\u2069` : part;
  });
}

/** @param {Element} element */
function translate(element) {
  const said = (/** @type {string} */ text) =>
    text.replace(/\S(.*\S)?/s, (words) => lookUp(words.replace(/\s+/g, " ")) || words);
  for (const name of SPOKEN_ATTRIBUTES) {
    const text = element.getAttribute(name);
    if (text) element.setAttribute(name, said(text));
  }
  for (const child of element.childNodes) {
    if (child instanceof Text) child.data = said(child.data);
    else if (child instanceof Element) translate(child);
  }
}

translate(document.documentElement);
Object.assign(document.documentElement, { lang: language.tag, dir: language.direction });
