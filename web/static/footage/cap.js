// The settings page's second half: how much disk the games take, and their cap.

import { ask, notify } from "../scripts/asking.js";
import { byId, html, inputById, setText } from "../scripts/dom.js";
import { openForm } from "../scripts/forms.js";
import { tr } from "../scripts/language.js";
import { number } from "../scripts/words.js";
import { showWarning } from "./warning.js";

const GIGABYTE = 1e9;
const cap = inputById("cap");

/** @param {import("./warning.js").Status | null} status */
function draw(status) {
  if (!status) return;
  const [used, most, free] = [status.used_bytes, status.cap_bytes, status.free_bytes].map(
    inGigabytes,
  );
  setText(
    "video-use",
    tr("Games take {used} of their {most} GB. The disk has {free} GB free.", { used, most, free }),
  );
  byId("delete-oldest").hidden = !status.oldest_bytes;
  byId("delete-oldest").onclick = () => askToDelete(status.oldest_bytes);
  byId("video-meter").setAttribute("value", `${status.used_bytes / status.cap_bytes}`);
  cap.value = `${status.cap_bytes / GIGABYTE}`;
  showWarning(status);
}

/** @param {number} bytes */
function inGigabytes(bytes) {
  return number(bytes / GIGABYTE, { maximumFractionDigits: 1 });
}

/** @param {number} bytes */
function askToDelete(bytes) {
  const title = tr("Delete the oldest {size} GB of video?", {
    size: inGigabytes(Math.max(bytes, GIGABYTE / 10)),
  });
  const what = () =>
    html`<p>${tr("It goes for good. The games, their pictures and the clips of calls stay.")}</p>`;
  openForm(title, what, { label: tr("Delete"), danger: true }, async (_, problem) => {
    const status = await ask("/page/footage/delete-oldest", { bytes }, { problem });
    draw(status);
    return status;
  });
}

byId("cap-form").addEventListener("submit", async (event) => {
  event.preventDefault();
  const asked = { gigabytes: cap.valueAsNumber };
  const status = await ask("/page/footage/cap", asked, { problem: byId("cap-problem") });
  if (status) notify(tr("Saved."));
  draw(status);
});

ask("/page/footage").then(draw);
