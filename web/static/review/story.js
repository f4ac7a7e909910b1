// Asks for the game at once, so that it is judged while the rest of the page loads.

import { ask } from "../scripts/asking.js";
import { byId } from "../scripts/dom.js";

export const PATH = `/page/library${location.pathname}`;

/** @type {Promise<import("./shapes.js").Story | null>} */
export const firstStory = ask(PATH, undefined, { problem: byId("why-not") });
