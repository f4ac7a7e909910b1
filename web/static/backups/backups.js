// Backing up and restoring, on the settings page.

import { ask } from "../scripts/asking.js";
import { byId, inputById, onClick, setText } from "../scripts/dom.js";

const chooser = inputById("backup-file");

onClick("restore", () => chooser.click());
chooser.addEventListener("change", async () => {
  const file = chooser.files?.[0];
  if (!file) return;
  inputById("restore").disabled = true;
  setText("restored", `Restoring ${file.name}. Keep this page open.`);
  const path = `/page/backup?${new URLSearchParams({ name: file.name })}`;
  /** @type {import("../shapes.js").RestoredJson | null} */
  const done = await ask(path, file, { problem: byId("restore-problem") });
  const words =
    done && `Restored. Games added: ${done.added}. Games that were here: ${done.known}.`;
  setText("restored", words ?? "");
  inputById("restore").disabled = false;
  chooser.value = "";
});
