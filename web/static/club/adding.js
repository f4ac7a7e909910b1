// The dialog that takes a class list, typed, pasted or from a spreadsheet.

import { ask, notify } from "../scripts/asking.js";
import { byId, find, html } from "../scripts/dom.js";
import { field, openForm } from "../scripts/forms.js";
import { tr } from "../scripts/language.js";
import { withCommas } from "../scripts/lists.js";

/** @returns {Promise<boolean>} Whether anyone was added. */
export function askToAddPlayers() {
  const fields = () => [
    field(
      tr("Names, one to a line"),
      html`<textarea id="names" name="names" rows="10" dir="auto" required></textarea>`,
    ),
    field(
      tr("Or take them from a spreadsheet’s CSV file"),
      html`<input type="file" @change=${readFile} />`,
    ),
  ];
  return openForm(tr("Add players"), fields, { label: tr("Add") }, async (form, problem) => {
    const answer = await ask("/page/club/players", { names: form.get("names") }, { problem });
    if (answer?.known.length) {
      const names = withCommas(answer.known);
      notify(tr("On the roster already: {names}. Give a namesake an initial.", { names }));
    }
    return answer;
  });
}

/**
 * Its names go into the box, where they can be looked over.
 * @param {{target: HTMLInputElement}} event
 */
async function readFile({ target }) {
  const [file, problem] = [target.files?.[0], find(document, "dialog .problem")];
  const answer = file && (await ask("/page/club/list", file, { problem }));
  if (answer) /** @type {HTMLTextAreaElement} */ (byId("names")).value = answer.names.join("\n");
}
