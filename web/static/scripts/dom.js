// Building and finding elements. Strings always become text, so a name is never read as markup.

/** @typedef {Record<string, string | number>} Attributes */
/** @typedef {Node | string | null | undefined | false} Child Anything empty is left out. */

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {...Child} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {...Child} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {Attributes} attributes
 * @param {(event: Event) => unknown} act
 * @param {...Child} children
 */
export function button(attributes, act, ...children) {
  const element = html("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", act);
  return /** @type {HTMLButtonElement} */ (element);
}

/**
 * Replaces an element's children, and keeps the keyboard's focus on the one with the same `data-key`.
 * @param {Element} parent
 * @param {...Child} children
 */
export function redraw(parent, ...children) {
  const focused = parent.contains(document.activeElement) ? document.activeElement : null;
  const key = focused?.getAttribute("data-key");
  parent.replaceChildren();
  fill(parent, {}, children);
  const again = key && parent.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (again instanceof HTMLElement) again.focus({ preventScroll: true });
}

/**
 * @param {string} id
 * @param {(event: Event) => unknown} act
 */
export function onClick(id, act) {
  byId(id).addEventListener("click", act);
}

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}.`);
  return element;
}

/** @param {string} id */
export function inputById(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/**
 * For a part that several pages have, and that brings its own style sheet.
 * @param {string} path Under `static/`.
 */
export function loadStyle(path) {
  document.head.append(html("link", { rel: "stylesheet", href: `/static/${path}` }));
}

/**
 * Changes an element's words only if they differ, so that a screen reader does not repeat them.
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  for (const child of children) if (child) element.append(child);
  return element;
}
