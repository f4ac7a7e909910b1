// Makes this phone a camera. It hangs out of reach, so whatever fails is tried again, for ever.

import { sleep } from "../scripts/asking.js";
import { byId, setText } from "../scripts/dom.js";
import { tr, trp } from "../scripts/language.js";
import { keepScreenOn } from "../scripts/wake_lock.js";
import { Lens } from "./lens.js";
import { Uplink } from "./uplink.js";

const RETRY_MS = 1000;
const NO_FRAME_MS = 20; // Until the camera is asked again for a frame that it has not made yet.

const lens = new Lens(/** @type {HTMLVideoElement} */ (byId("lens")));
const uplink = new Uplink();

/**
 * @param {"sending" | "failing"} state
 * @param {string} headline
 * @param {string} advice
 * @param {string} facts
 */
function show(state, headline, advice, facts = "") {
  document.body.dataset.state = state;
  setText("state", headline);
  setText("advice", advice);
  setText("facts", facts);
}

/** The next picture is made while this one is on its way. @returns {Promise<Blob>} */
async function nextPicture() {
  for (;;) {
    let pause = NO_FRAME_MS;
    try {
      const jpeg = await lens.picture();
      if (jpeg) return jpeg;
    } catch (error) {
      show("failing", tr("No camera"), /** @type {Error} */ (error).message);
      pause = RETRY_MS;
    }
    await sleep(pause);
  }
}

/**
 * @param {Blob} jpeg
 * @returns {Promise<number>} The milliseconds from one picture to the next.
 */
async function send(jpeg) {
  const receipt = await uplink.send(jpeg).catch(() => null);
  if (!receipt) {
    const advice = tr(
      "Check the Wi-Fi, and that Juse is running. This phone carries on by itself.",
    );
    show("failing", tr("Juse does not answer"), advice);
  } else if (receipt.problem) {
    show("failing", tr("Not sending"), receipt.problem);
  } else {
    const [{ name }, { size }] = [receipt, lens];
    show(
      "sending",
      receipt.watched
        ? tr("{name} is the camera", { name })
        : trp("a phone camera", "{name} is ready", { name }),
      tr(
        "Hang it above the table, looking down, and aim it by the picture on the laptop. Plug it in, and leave this page open.",
      ),
      uplink.way === "socket"
        ? tr("{size}, by socket", { size })
        : tr("{size}, by HTTPS posts", { size }),
    );
    return 1000 / receipt.frames_per_second;
  }
  return RETRY_MS;
}

keepScreenOn((isHeld) => (byId("sleep").hidden = isHeld));

// One picture is on its way at a time, so slow Wi-Fi gives fewer pictures and never late ones.
let sending = Promise.resolve(0);
let interval = 0;
for (;;) {
  const due = sleep(interval);
  const jpeg = await nextPicture();
  interval = await sending;
  sending = send(jpeg);
  await due;
}
