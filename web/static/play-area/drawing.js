// The play area's outline, and what is left out, over the camera's picture.

import { nothing, svg } from "../scripts/dom.js";
import { labelHeight } from "../scripts/overlay.js";
import { inPixels, isOn, middle, rectangle } from "./geometry.js";

/** @typedef {import("../shapes.js").BoundsJson["outline"][0]} Point */
/** @typedef {Pick<import("../shapes.js").SightJson, "size" | "cards" | "play_area">} View */

/**
 * @param {Point[]} corners A card's.
 * @param {import("../shapes.js").PlayAreaJson} area
 */
export function isLeftOut(corners, area) {
  return area.left_out.some((thing) => isOn(middle(corners), thing));
}

/**
 * It is clipped to the picture, and the picture is dimmed round an area that a user drew.
 * @param {View} view
 * @param {import("../shapes.js").BoundsJson} bounds They may be newer than the view's.
 * @param {Point | null} cursor The keyboard's, in shares.
 */
export function drawArea({ size, play_area: area }, bounds, cursor) {
  const [drawn, tapped] = [inPixels(bounds.outline, size), inPixels(bounds.left_out, size)];
  const whole = rectangle([0, 0], size);
  const found = area.found.length ? area.found : whole;
  const points = (drawn.length ? drawn : found).join(" ");
  const untapped = area.left_out.filter((thing) => !tapped.some((at) => isOn(at, thing)));
  const arm = labelHeight(size) / 2.5;
  /** @param {Point} at @param {string} kind */
  const cross = ([x, y], kind) => {
    const d = `M${x - arm} ${y - arm}L${x + arm} ${y + arm}M${x - arm} ${y + arm}L${x + arm} ${y - arm}`;
    return edged(kind, (paint) => svg`<path class=${paint} d=${d} />`);
  };
  const [cx, cy] = inPixels(cursor ? [cursor] : [], size).flat();
  const ring = (/** @type {string} */ paint) =>
    svg`<circle class=${paint} cx=${cx} cy=${cy} r=${arm} />`;
  return svg`<svg width=${size[0]} height=${size[1]}>
    ${drawn.length ? svg`<path class="dim" d="M${whole.join(" ")}Z M${points}Z" />` : nothing}
    ${area.left_out.map((thing) => svg`<polygon class="dim" points=${thing.join(" ")} />`)}
    ${edged("outline", (paint) => svg`<polygon class=${paint} points=${points} />`)}
    ${untapped.map((thing) => cross(middle(thing), "left-out"))}
    ${tapped.map((at) => cross(at, "left-out tapped"))}
    ${cursor ? edged("cursor", ring) : nothing}
  </svg>`;
}

/**
 * A line with a dark edge, which shows on any table.
 * @param {string} kind
 * @param {(paint: string) => import("../scripts/dom.js").Content} shape
 */
function edged(kind, shape) {
  return svg`<g class=${kind}>${shape("edge")}${shape("")}</g>`;
}
