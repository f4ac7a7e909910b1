// Fields, and small forms that open over a page.

import { find, html, live, nothing } from "./dom.js";
import { tr } from "./language.js";
import { closeButton, drawSheet, openSheet, outcomeOf } from "./sheets.js";

/** @import { Content, Directive } from "./dom.js" */
/** @typedef {(event: {target: HTMLInputElement}) => void} OnChange */

const MAX_NAME_CHARACTERS = 40; // As `referee/engine/names.py` has it.

/**
 * It stays open until `submit` has had what it says accepted.
 * @param {string} title
 * @param {(draw: () => void) => Content} fields They call `draw` when they have changed.
 * @param {{label: string, danger?: boolean}} action
 * @param {(form: FormData, problem: HTMLElement) => Promise<unknown>} submit Null keeps it open.
 * @returns {Promise<boolean>} False if it was cancelled.
 */
export async function openForm(title, fields, { label, danger }, submit) {
  let isSending = false;
  const draw = () => drawSheet(dialog, title, form());
  const form = () =>
    html`<form @submit=${send}>
      ${fields(draw)}
      <p class="problem" role="alert"></p>
      <div class="choices">
        ${closeButton(tr("Cancel"))}
        <button class=${danger ? "danger" : "primary"} ?disabled=${isSending}>${label}</button>
      </div>
    </form>`;
  const dialog = openSheet(title, form());

  /** @param {SubmitEvent & {target: HTMLFormElement}} event */
  async function send(event) {
    event.preventDefault();
    isSending = true;
    draw();
    if (await submit(new FormData(event.target), find(dialog, ".problem"))) dialog.close("done");
    isSending = false;
    draw();
  }

  return Boolean(await outcomeOf(dialog));
}

/**
 * Asks before something that is hard to take back.
 * @param {string} title
 * @param {string[]} paragraphs
 * @param {string} label Of the button that goes on.
 */
export function confirm(title, paragraphs, label) {
  const words = () => paragraphs.map((each) => html`<p>${each}</p>`);
  return openForm(title, words, { label, danger: true }, async () => true);
}

/**
 * @param {string} label
 * @param {Content} control
 */
export function field(label, control, isShown = true) {
  return html`<label class="field" ?hidden=${!isShown}><span>${label}</span>${control}</label>`;
}

/**
 * @param {(string | number)[][]} options Each value, with its words.
 * @param {string | number | undefined} chosen
 */
export function optionList(options, chosen) {
  return options.map(
    ([value, words]) =>
      html`<option value=${value} .selected=${value === chosen}>${words}</option>`,
  );
}

/**
 * @param {(string | number)[][]} options
 * @param {string | number | undefined} chosen
 * @param {{name?: string, label?: string, onChange?: OnChange}} details
 */
export function select(options, chosen, { name, label, onChange }) {
  return html`<select name=${name ?? nothing} aria-label=${label ?? nothing} @change=${onChange}>
    ${optionList(options, chosen)}
  </select>`;
}

/**
 * @param {string} words
 * @param {boolean | Directive} checked
 * @param {OnChange} onChange
 */
export function checkbox(words, checked, onChange) {
  const box = html`<input type="checkbox" .checked=${checked} @change=${onChange} />`;
  return html`<label class="option">${box}${words}</label>`;
}

/**
 * @param {string} name
 * @param {boolean} checked
 * @param {OnChange} onChange
 */
export function radio(name, checked, onChange) {
  return html`<input type="radio" name=${name} .checked=${live(checked)} @change=${onChange} />`;
}

/**
 * For the name of a player or a deck. It must be filled in, unless a placeholder stands in for it.
 * @param {string | Directive} value
 * @param {{id?: string, name?: string, label?: string, placeholder?: string, list?: string, onInput?: OnChange}} details
 */
export function nameInput(value, { id, name, label, placeholder, list, onInput }) {
  return html`<input
    id=${id ?? nothing}
    name=${name ?? nothing}
    aria-label=${label ?? nothing}
    placeholder=${placeholder ?? nothing}
    list=${list ?? nothing}
    maxlength=${MAX_NAME_CHARACTERS}
    autocomplete="off"
    dir="auto"
    ?required=${!placeholder}
    .value=${value}
    @input=${onInput}
  />`;
}
