// The ways to add a source: a stream's address, and a video file.

import { ask, notify } from "../scripts/asking.js";
import { byId, inputById, onClick } from "../scripts/dom.js";
import { tr } from "../scripts/language.js";

/** @param {(camera: import("./chooser.js").Camera) => void} added */
export function offerAdding(added) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("stream"));
  const form = /** @type {HTMLFormElement} */ (byId("stream-form"));
  const problem = byId("stream-problem");

  onClick("add-stream", () => dialog.showModal());
  onClick("stream-cancel", () => dialog.close());
  dialog.addEventListener("close", () => {
    form.reset(); // The password must not stay in the page.
    problem.replaceChildren();
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const [address, user, password] = ["address", "user", "password"].map(
      (id) => inputById(id).value,
    );
    const camera = await ask("/page/cameras/address", { address, user, password }, { problem });
    if (!camera) return;
    dialog.close();
    added(camera);
  });

  const files = inputById("video-file");
  onClick("add-video", () => files.click());
  files.addEventListener("change", async () => {
    const file = files.files?.[0];
    if (!file) return;
    notify(tr("Copying {name}…", { name: file.name }));
    const camera = await ask(`/page/cameras/video?name=${encodeURIComponent(file.name)}`, file);
    files.value = "";
    if (!camera) return;
    document.querySelector(".notice")?.remove();
    added(camera);
  });
}
