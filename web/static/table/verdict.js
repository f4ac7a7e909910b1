// What the call's dialog says and offers: the foul, and then the steps that put it right.

import { cardFace, withChips } from "../scripts/cards.js";
import { byId, html, nothing, onClick, render, setText } from "../scripts/dom.js";
import { tr, trp } from "../scripts/language.js";
import { drawOver } from "../scripts/overlay.js";
import { pickCard } from "../scripts/picker.js";
import { drawPosition } from "../scripts/position.js";
import { offer } from "../scripts/sheets.js";
import { rulesAddress } from "../teaching/choice.js";
import { closeUp, stepMarks } from "./evidence.js";
import { act, isReferee, state } from "./link.js";

/** @typedef {import("../shapes.js").CallJson} Call */

const STATUS_WORDS = {
  stands: "",
  "put-right": tr("Put right"),
  paid: tr("Penalty paid"),
  waived: tr("Waived"),
  withdrawn: tr("Withdrawn"),
};

const dialog = /** @type {HTMLDialogElement} */ (byId("call"));
const video = /** @type {HTMLVideoElement} */ (byId("call-video"));

/** @type {Call} */
let call;
let isReplaying = false;

/** @param {Call} of */
export function statusOf(of) {
  return of.is_accident ? tr("Accident") : STATUS_WORDS[of.status];
}

/** @param {Call} of One that has been dealt with. */
export function playOn(of) {
  // Translators: {status} is as in "Penalty paid".
  return tr("{status}. Play on.", { status: statusOf(of) });
}

/** @param {Call} of */
export function titleOf({ is_gentle, word, who }) {
  return [is_gentle ? trp("before a learner's name", "Not quite,") : word, who];
}

/** @param {Call} of */
export function nextStep({ steps }) {
  return steps.find(({ done }) => !done);
}

/** @param {Call} latest */
export function drawVerdict(latest) {
  if (call?.id !== latest.id || isLeading(call) !== isLeading(latest)) stopReplay();
  call = latest;
  const [word, who] = titleOf(call);
  const stage = call.is_due ? (call.is_upheld ? "leading" : "called") : "settled";
  Object.assign(dialog.dataset, { stage, status: call.status, gentle: call.is_gentle });
  setText("call-word", word);
  setText("call-who", who);
  setText("call-status", statusLine());
  render(withChips(call.why), byId("call-why"));
  render(withChips(call.right_play), byId("call-right"));
  setText("call-rule", tr("The rule: {name}", { name: call.rule_name }));
  byId("call-rule").setAttribute("href", rulesAddress(state.terms, call.kind));
  render(call.steps.map(stepRow), byId("call-steps"));
  byId("call-remedy").hidden = !call.steps.length || ["waived", "withdrawn"].includes(call.status);
  const isOpen = !["paid", "waived", "withdrawn"].includes(call.status);
  const offered = {
    uphold: stage === "called",
    finish: stage === "leading",
    waive: isOpen && (call.is_due || call.status === "stands"),
    excuse: call.may_be_accident,
    dismiss: call.status !== "withdrawn",
  };
  for (const [name, is] of Object.entries(offered))
    byId(`call-${name}`).hidden = !(is && isReferee);
  showExhibit();
}

/** Keeps the arrow of the step in hand on its piles, as they are seen to move. */
export function markStep() {
  const [{ sight }, marks] = [state, byId("call-marks")];
  const step = dialog.open && isLeading(call) && nextStep(call);
  if (step && sight) drawOver(marks, sight.size, stepMarks(step.arrow, sight.piles));
  else render(nothing, marks);
}

/** @param {Call} of */
function isLeading(of) {
  return of.is_due && of.is_upheld;
}

function statusLine() {
  if (call.is_accident) return tr("It fell by accident. The card goes back, and there is no foul.");
  if (call.status === "withdrawn") return tr("Withdrawn: the referee saw it wrong.");
  if (call.is_due) return "";
  if (call.holds_up_result)
    return tr("It was a last card, so there is no result until it is waived.");
  return statusOf(call) ? playOn(call) : tr("Play has gone on, so the foul stands.");
}

/** @param {import("../shapes.js").RemedyJson} step */
function stepRow(step) {
  const isNext = isLeading(call) && step === nextStep(call);
  const done = step.done ? html`<span class="unseen"> ${tr("Done.")}</span>` : nothing;
  return html`<li class=${step.done ? "done" : ""} aria-current=${isNext ? "step" : "false"}>
    <span>${withChips(step.words)}${done}</span>
  </li>`;
}

function showExhibit() {
  const { terms, game } = state;
  const isLive = isLeading(call) && !terms.by_taps;
  const shown = isReplaying ? "video" : isLive ? "live" : call.picture ? "picture" : "position";
  for (const name of ["video", "live", "picture", "position"]) {
    byId(`call-${name}`).hidden = name !== shown;
  }
  byId("call-replay").hidden = !call.replay;
  byId("call-replay").ariaPressed = `${isReplaying}`;
  render(call.picture && closeUp(call.picture, call.arrow), byId("call-picture"));
  if (shown === "position" && game.table) {
    const { from, to } = (isLeading(call) && nextStep(call)?.arrow) || call.arrow;
    const played = call.card ? { top: call.card } : null;
    const lit = call.is_due ? [from ?? played, to].filter((pile) => pile !== null) : [];
    drawPosition(byId("call-position"), { ...game.table, to_move: null }, { lit });
  }
  markStep();
}

function stopReplay() {
  isReplaying = false;
  video.pause();
}

function toggleReplay() {
  if (isReplaying) stopReplay();
  else if (call.replay) {
    isReplaying = true;
    video.src = call.replay;
    video.play().catch(() => {}); // The "error" event says why.
  }
  showExhibit();
}

function sayItWasWrong() {
  const { id, suspects } = call;
  /** @type {import("../scripts/sheets.js").Offer[]} */
  const fixes = suspects.map((wrong) => [
    [cardFace(wrong), tr("This is another card")],
    async () => {
      const card = await pickCard(tr("Which card is it really?"), state.terms.cards);
      if (card) act("dismiss", { call: id, wrong, card });
    },
  ]);
  offer(
    tr("What did the referee get wrong?"),
    [...fixes, [tr("Something else: there was no foul"), () => act("dismiss", { call: id })]],
    tr("The call is withdrawn, and counts in no statistics."),
  );
}

for (const name of ["uphold", "finish", "waive", "excuse"]) {
  onClick(`call-${name}`, () => (dialog.focus(), act(name, { call: call.id })));
}
onClick("call-dismiss", sayItWasWrong);
onClick("call-replay", toggleReplay);
dialog.addEventListener("close", stopReplay);
video.addEventListener("error", () => {
  stopReplay();
  showExhibit();
  setText("call-status", tr("No video of that moment was recorded."));
});
