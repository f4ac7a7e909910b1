// One press is one act: the second click of a double click, and a held key, do nothing.
// A control that is meant to be pressed again and again lies inside an element with `data-repeats`.

const SAME_SPOT_PX = 30; // A finger wanders this far. Two buttons are further apart.
const DOUBLE_TAP_MS = 350; // Not every phone counts taps, as a mouse counts clicks.
const MOVING_KEYS = /^(Arrow|Page|Tab$)/;

let last = { x: Infinity, y: Infinity, timeStamp: 0 };
let [isSameSpot, isSecondTap] = [false, false];

/** @param {PointerEvent} event */
function notePress({ x, y, timeStamp, pointerType }) {
  isSameSpot = Math.hypot(x - last.x, y - last.y) < SAME_SPOT_PX;
  isSecondTap = pointerType === "touch" && timeStamp - last.timeStamp < DOUBLE_TAP_MS;
  last = { x, y, timeStamp };
}

/** @param {MouseEvent} event Its `detail` is 0 if a key or a script made it. */
function guardClick(event) {
  const isRepeat = isSameSpot && event.detail > (isSecondTap ? 0 : 1);
  if (isRepeat && !isIn(event, "[data-repeats]")) drop(event);
}

/** @param {KeyboardEvent} event */
function guardKey(event) {
  const { key, repeat, ctrlKey, metaKey } = event;
  if (!repeat || ctrlKey || metaKey || MOVING_KEYS.test(key)) return;
  if (!isIn(event, key === "Enter" ? "[data-repeats]" : "input, textarea, select")) drop(event);
}

/**
 * @param {Event} event
 * @param {string} selector
 */
function isIn({ target }, selector) {
  return target instanceof Element && target.closest(selector);
}

/** @param {Event} event */
function drop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

addEventListener("pointerdown", notePress, { capture: true });
addEventListener("click", guardClick, { capture: true });
addEventListener("keydown", guardKey, { capture: true });
