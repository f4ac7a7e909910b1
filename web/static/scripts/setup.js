// The "New game" form.

import { byId, setText } from "./dom.js";

export function offerNewGame() {
  const dialog = /** @type {HTMLDialogElement} */ (byId("setup"));
  const names = /** @type {HTMLTextAreaElement} */ (byId("names"));
  byId("new-game").addEventListener("click", () => {
    setText("setup-problem", "");
    dialog.showModal();
  });
  byId("setup-cancel").addEventListener("click", () => dialog.close());
  byId("setup-form").addEventListener("submit", async (event) => {
    event.preventDefault();
    const problem = await askForNewGame(names.value.split(/[\n,]/));
    if (problem) setText("setup-problem", `Cannot start: ${problem}.`);
    else dialog.close();
  });
}

/**
 * @param {string[]} names
 * @returns {Promise<string | null>} What is wrong, if anything.
 */
async function askForNewGame(names) {
  try {
    const response = await fetch("/page/new-game", {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(names),
    });
    return response.ok ? null : (await response.json()).problem;
  } catch {
    return "Juse does not answer";
  }
}
