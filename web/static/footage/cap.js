// The settings page's second half: how much disk the video takes, and its cap.

import { ask, notify } from "../scripts/asking.js";
import { byId, inputById, setText } from "../scripts/dom.js";
import { showWarning } from "./warning.js";

const GIGABYTE = 1e9;
const cap = inputById("cap");

/** @param {import("./warning.js").Status | null} status */
function draw(status) {
  if (!status) return;
  const [used, most, free] = [status.used_bytes, status.cap_bytes, status.free_bytes].map((bytes) =>
    (bytes / GIGABYTE).toLocaleString("en", { maximumFractionDigits: 1 }),
  );
  setText("video-use", `Video takes ${used} of its ${most} GB. The disk has ${free} GB free.`);
  byId("video-meter").setAttribute("value", `${status.used_bytes / status.cap_bytes}`);
  cap.value = `${status.cap_bytes / GIGABYTE}`;
  showWarning(status);
}

byId("cap-form").addEventListener("submit", async (event) => {
  event.preventDefault();
  const asked = { gigabytes: cap.valueAsNumber };
  const status = await ask("/page/footage/cap", asked, { problem: byId("cap-problem") });
  if (status) notify("Saved.");
  draw(status);
});

ask("/page/footage").then(draw);
