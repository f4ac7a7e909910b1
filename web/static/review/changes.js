// What has been changed since the game, with undo and the second look.

import { ask, notify, peek, sleep } from "../scripts/asking.js";
import { byId, html, nothing, render } from "../scripts/dom.js";
import { tr, trp } from "../scripts/language.js";

/** @typedef {import("../shapes.js").ReviewJson} Review */
/** @typedef {import("../shapes.js").JobJson} Job */

const POLL_MS = 1000;
let isLooking = false;

/**
 * @param {Review} review
 * @param {() => unknown} undo
 * @param {() => Promise<unknown>} reload
 */
export function drawChanges(review, undo, reload) {
  const rows = review.edits.map(({ words, undone }) =>
    undone
      ? html`<li><s>${words}</s><span class="tag">${trp("a change", "undone")}</span></li>`
      : html`<li><span>${words}</span></li>`,
  );
  const look = async () => {
    isLooking = true;
    drawChanges(review, undo, reload);
    await lookAgain(review.id, "second-look");
    isLooking = false;
    reload();
  };
  const canUndo = review.edits.some(({ changed, undone }) => changed && !undone);
  const canLook = review.has_looks && !review.at_table;
  const panel = html`<h2>${tr("Changes")}</h2>
    <ol ?hidden=${!rows.length}>
      ${rows}
    </ol>
    ${rows.length ? nothing : html`<p class="hint">${tr("Nothing has been changed.")}</p>`}
    <div class="tools">
      <button ?hidden=${!canUndo} @click=${undo}>${tr("Undo the last change")}</button>
      <button ?hidden=${!canLook} ?disabled=${isLooking} @click=${look}>
        ${isLooking ? tr("Looking again…") : tr("Take a second look")}
      </button>
    </div>
    <p class="hint" ?hidden=${!canLook}>
      ${tr("With the whole game in hand, later cards can settle what was in doubt at the time.")}
    </p>`;
  render(panel, byId("changes"));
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
