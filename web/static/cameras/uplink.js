// Carries a phone's pictures to Juse: by its socket, or else by posting them.

import { tr } from "../scripts/language.js";
import { io } from "../vendor/socket.io.esm.min.js";

// A picture that takes longer than this is stale, and the way it went is given up.
const PATIENCE_MS = 4000;

/**
 * @typedef {object} Receipt Either a problem, or the rest.
 * @property {string} [problem]
 * @property {string} name
 * @property {boolean} watched
 * @property {number} frames_per_second
 */

export class Uplink {
  /** @type {"socket" | "posts"} */
  way = "posts";
  // Tells this page from another that holds the same link.
  #sender = Math.random().toString(36).slice(2);
  #socket = io("/camera", { transports: ["websocket"], reconnectionDelayMax: 5000 });

  /**
   * Throws if Juse cannot be reached either way.
   * @param {Blob} jpeg
   * @returns {Promise<Receipt>}
   */
  async send(jpeg) {
    const socket = this.#socket;
    if (socket.connected) {
      try {
        this.way = "socket";
        const bytes = await jpeg.arrayBuffer();
        return await socket.timeout(PATIENCE_MS).emitWithAck("picture", bytes, this.#sender);
      } catch {
        socket.disconnect();
      }
    }
    this.way = "posts";
    const response = await fetch(`/page/phone/picture?sender=${this.#sender}`, {
      method: "POST",
      body: jpeg,
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    // A socket that was shut or refused does not try again by itself.
    if (response.ok && !socket.active) setTimeout(() => socket.connect(), PATIENCE_MS);
    const receipt = await response.json().catch(() => ({}));
    if (response.status === 401 || response.status === 403) {
      receipt.problem = tr(
        "This link no longer works. Choose “Use my phone” and scan the new code.",
      );
    }
    if (!response.ok)
      receipt.problem ??= tr("Juse refused the picture ({status}).", { status: response.status });
    return receipt;
  }
}
