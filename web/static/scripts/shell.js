// Puts the header on every page that loads this, with the places that its visitor may go.

import { watchFootage } from "../footage/warning.js";
import { peek } from "./asking.js";
import { html } from "./dom.js";

/**
 * @typedef {object} Visitor
 * @property {"referee" | "player" | "viewer" | "camera"} role
 * @property {number | null} table
 * @property {number | null} seat
 */

/** Each place's name, its address, the addresses under it, and whether it is the referee's. */
const PLACES = /** @type {const} */ ([
  ["Tables", "/", /^\/($|tables)/, false],
  ["Set-up", "/setup", /^\/setup/, true],
  ["Games", "/games", /^\/(games|players)/, true],
  ["Learn", "/learn", /^\/(learn|rules)/, false],
  ["Settings", "/settings", /^\/settings/, true],
]);

const nav = html("nav", { "aria-label": "Juse" });
const icon = html("img", { src: "/static/icon.svg", alt: "" });
document.body.prepend(
  html("header", { class: "site" }, html("a", { class: "brand", href: "/" }, icon, "Juse"), nav),
);

/** Who is looking at the page. @type {Promise<Visitor>} */
export const visiting = peek("/page/visitor").then(
  (visitor) => visitor ?? { role: "viewer", table: null, seat: null },
);

visiting.then(({ role }) => {
  document.body.dataset.role = role;
  if (role === "referee") watchFootage();
  for (const [name, href, within, isReferees] of PLACES) {
    const here = within.test(location.pathname) ? "page" : "false";
    if (role === "referee" || !isReferees) {
      nav.append(html("a", { href, "aria-current": here }, name));
    }
  }
});
