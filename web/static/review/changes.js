// What has been changed since the game, with undo and the second look.

import { ask, notify, peek, sleep } from "../scripts/asking.js";
import { button, byId, html, redraw } from "../scripts/dom.js";

/** @typedef {import("./shapes.js").Story} Story */
/** @typedef {import("./shapes.js").Job} Job */

const POLL_MS = 1000;
let isLooking = false;

/**
 * @param {Story} story
 * @param {() => unknown} undo
 * @param {() => Promise<unknown>} reload
 */
export function drawChanges(story, undo, reload) {
  const rows = story.edits.map(({ words, undone }) =>
    html(
      "li",
      {},
      html(undone ? "s" : "span", {}, words),
      undone && html("span", { class: "tag" }, "undone"),
    ),
  );
  const look = button({ "data-key": "look" }, async () => {
    isLooking = true;
    drawChanges(story, undo, reload);
    await lookAgain(story.id, "second-look");
    isLooking = false;
    reload();
  });
  look.textContent = isLooking ? "Looking again…" : "Take a second look";
  look.disabled = isLooking;
  const canUndo = story.edits.some(({ changed, undone }) => changed && !undone);
  const advice =
    "With the whole game in hand, later cards can settle what was in doubt at the time.";
  redraw(
    byId("changes"),
    html("h2", {}, "Changes"),
    rows.length
      ? html("ol", {}, ...rows)
      : html("p", { class: "hint" }, "Nothing has been changed."),
    html(
      "div",
      { class: "tools" },
      canUndo && button({ "data-key": "undo" }, undo, "Undo the last change"),
      story.has_looks && look,
    ),
    story.has_looks && html("p", { class: "hint" }, advice),
  );
}

/**
 * @param {number} game
 * @param {"second-look" | "switch"} how
 * @returns {Promise<number>} The game's id afterwards.
 */
export async function lookAgain(game, how) {
  const begun = await ask(`/page/library/games/${game}/${how}`, {});
  while (begun) {
    await sleep(POLL_MS);
    /** @type {{jobs: Job[]} | null} */
    const listed = await peek("/page/library/jobs");
    const job = listed?.jobs.find(({ id }) => id === begun.job);
    if (!listed || job?.state === "waiting" || job?.state === "working") continue;
    if (job?.message) notify(job.message);
    if (job) await ask(`/page/library/jobs/${job.id}`, undefined, { method: "DELETE" });
    return job?.games[0] ?? game;
  }
  return game;
}
