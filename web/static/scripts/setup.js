// The "New game" form.

import { post } from "./asking.js";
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
    const problem = await post("/page/new-game", names.value.split(/[\n,]/));
    if (problem) setText("setup-problem", `Cannot start: ${problem}.`);
    else dialog.close();
  });
}
