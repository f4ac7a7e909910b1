// Tables of figures.

import { html, nothing } from "./dom.js";

/** @import { Content } from "./dom.js" */

/**
 * @param {Content[] | null} heads The cells above the columns.
 * @param {Content} rows
 */
export function table(heads, rows, kind = "") {
  const head = heads
    ? html`<thead>
        ${tableRow(heads)}
      </thead>`
    : nothing;
  return html`<table class=${kind}>
    ${head}
    <tbody>
      ${rows}
    </tbody>
  </table>`;
}

/** @param {Content} cells */
export function tableRow(cells, kind = "") {
  return html`<tr class=${kind}>
    ${cells}
  </tr>`;
}
