// Backing up and restoring, on the settings page.

import { ask } from "../scripts/asking.js";
import { byId, inputById, onClick, setText } from "../scripts/dom.js";
import { tr } from "../scripts/language.js";

const chooser = inputById("backup-file");

onClick("restore", () => chooser.click());
chooser.addEventListener("change", async () => {
  const file = chooser.files?.[0];
  if (!file) return;
  inputById("restore").disabled = true;
  setText("restored", tr("Restoring {name}. Keep this page open.", { name: file.name }));
  const path = `/page/backup?${new URLSearchParams({ name: file.name })}`;
  /** @type {import("../shapes.js").RestoredJson | null} */
  const done = await ask(path, file, { problem: byId("restore-problem") });
  const words =
    done && tr("Restored. Games added: {added}. Games that were here: {known}.", { ...done });
  setText("restored", words ?? "");
  inputById("restore").disabled = false;
  chooser.value = "";
});
