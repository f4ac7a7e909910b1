// Asks for the game at once, so that it is judged while the rest of the page loads.

import { ask } from "../scripts/asking.js";

export const PATH = `/page/library${location.pathname}`;

const problem = document.getElementById("why-not") ?? undefined; // `byId` would wait for lit-html.

/** @type {Promise<import("../shapes.js").ReviewJson | null>} */
export const firstReview = ask(PATH, undefined, { problem });
