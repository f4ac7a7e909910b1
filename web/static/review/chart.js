// A line chart. Each line has a dash of its own as well as a colour.

import { html, nothing, svg } from "../scripts/dom.js";

const [WIDTH, HEIGHT, LEFT, EDGE] = [520, 180, 54, 12];
const DOTS_UP_TO = 60; // points: more would hide the line

/**
 * @typedef {object} Chart
 * @property {string} label
 * @property {{name: string, values: (number | null)[]}[]} lines Null is not known.
 * @property {number[]} [along] Each point's place from left to right. Without it they are even.
 * @property {[number, number]} range
 * @property {(value: number) => string} say
 * @property {[string, string]} ends Words for the left and the right end.
 * @property {{line: number, point: number}[]} [marks]
 * @property {number} [cursor] The point to draw a line through.
 * @property {(point: number) => void} onPick
 */

/** @param {Chart} chart */
export function lineChart(chart) {
  const { label, lines, along, range, say, ends, marks = [], cursor = -1, onPick } = chart;
  const places = along ?? lines[0].values.map((_, n) => n);
  const [first, last] = [places[0], places[places.length - 1]];
  const xs = places.map((place) =>
    last > first ? LEFT + ((WIDTH - LEFT - EDGE) * (place - first)) / (last - first) : WIDTH / 2,
  );
  const [low, high] = range;
  const y = (/** @type {number} */ value) =>
    EDGE + (HEIGHT - 3 * EDGE) * (1 - (value - low) / (high - low || 1));
  const grid = [low, (low + high) / 2, high].map(
    (value) => svg`<path class="grid" d="M${LEFT} ${y(value)}H${WIDTH - EDGE}" />
      <text x=${LEFT - 6} y=${y(value) + 4} text-anchor="end">${say(value)}</text>`,
  );
  const drawn = lines.map(({ values }, n) => {
    const moves = values.map((value, at) =>
      value === null ? "" : `${(values[at - 1] ?? null) === null ? "M" : "L"}${xs[at]} ${y(value)}`,
    );
    const dotted = lines.length === 1 && values.length <= DOTS_UP_TO ? values : [];
    const dots = dotted.map((value, at) =>
      value === null ? nothing : svg`<circle cx=${xs[at]} cy=${y(value)} r="3" />`,
    );
    return svg`<g class="line line-${n}"><path d=${moves.join("")} />${dots}</g>`;
  });
  const flags = marks.map(({ line, point }) => {
    const value = lines[line].values[point];
    if (value === null) return nothing;
    return svg`<path class="flag" d="M${xs[point]} ${y(value) - 6}l6 10h-12z" />`;
  });
  const pick = (/** @type {{currentTarget: Element, clientX: number}} */ event) => {
    const { left, width } = event.currentTarget.getBoundingClientRect();
    const apart = xs.map((x) => Math.abs(x - (WIDTH * (event.clientX - left)) / width));
    onPick(apart.indexOf(apart.reduce((a, b) => Math.min(a, b))));
  };
  const keys = lines.map(({ name }, n) => {
    const sample = svg`<svg class="line line-${n}" viewBox="0 0 30 10"><path d="M0 5H30" /></svg>`;
    return html`<span>${sample}<bdi>${name}</bdi></span>`;
  });
  return html`<figure class="chart">
    <svg viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label=${label} @click=${pick}>
      ${grid}
      <text x=${LEFT} y=${HEIGHT - 4}>${ends[0]}</text>
      <text x=${WIDTH - EDGE} y=${HEIGHT - 4} text-anchor="end">${ends[1]}</text>
      <path class="cursor" d=${cursor in xs ? `M${xs[cursor]} ${EDGE / 2}V${y(low)}` : ""} />
      ${drawn}${flags}
    </svg>
    ${lines.length > 1 ? html`<figcaption>${keys}</figcaption>` : nothing}
  </figure>`;
}
