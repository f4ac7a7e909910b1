// The dialog that takes a class list, typed, pasted or from a spreadsheet.

import { ask, notify } from "../scripts/asking.js";
import { byId, find, html } from "../scripts/dom.js";
import { field, openForm } from "../scripts/forms.js";

/** @returns {Promise<boolean>} Whether anyone was added. */
export function askToAddPlayers() {
  const fields = () => [
    field(
      "Names, one to a line",
      html`<textarea id="names" name="names" rows="10" required></textarea>`,
    ),
    field(
      "Or take them from a spreadsheet’s CSV file",
      html`<input type="file" @change=${readFile} />`,
    ),
  ];
  return openForm("Add players", fields, { label: "Add" }, async (form, problem) => {
    const answer = await ask("/page/club/players", { names: form.get("names") }, { problem });
    if (answer?.known.length) {
      notify(`On the roster already: ${answer.known.join(", ")}. Give a namesake an initial.`);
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
