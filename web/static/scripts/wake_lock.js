// Keeps the screen on, for a page that is left alone all evening.

const RETRY_MS = 1000;

/**
 * A browser drops the lock whenever the page is hidden, and Safari grants it only in a tap.
 * @param {(isHeld: boolean) => void} [listener] Is told how each request ended.
 */
export function keepScreenOn(listener) {
  /** @type {WakeLockSentinel | undefined} */
  let lock;
  async function request() {
    if (document.hidden || (lock && !lock.released)) return;
    lock = await navigator.wakeLock?.request("screen").catch(() => undefined);
    lock?.addEventListener("release", () => setTimeout(request, RETRY_MS));
    listener?.(Boolean(lock));
  }
  for (const event of ["visibilitychange", "click", "keydown"]) {
    document.addEventListener(event, request, { capture: true });
  }
  request();
}
