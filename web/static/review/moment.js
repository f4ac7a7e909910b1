// Everything about one move: the verdict, what else was open, and what the camera saw.

import { withChips } from "../scripts/cards.js";
import { button, byId, html, redraw } from "../scripts/dom.js";
import { clock, dotted, percent } from "../scripts/words.js";
import { MARKS, mark } from "./marks.js";

/** @typedef {import("./shapes.js").Story} Story */
/** @typedef {import("./shapes.js").Step} Step */

/**
 * @typedef {object} Actions
 * @property {() => unknown} correct
 * @property {() => unknown} insert
 * @property {() => unknown} remove
 * @property {() => unknown} undo
 * @property {() => unknown} copyLink
 * @property {(event: import("./shapes.js").Event) => unknown} settle Says that the move was this.
 */

/**
 * @param {Story} story
 * @param {number} index
 * @param {Actions} actions
 */
export function drawMoment(story, index, actions) {
  const step = story.steps[index];
  /** @type {(label: string, act: () => unknown) => HTMLElement} */
  const action = (label, act) => button({ "data-key": label }, act, label);
  const lastEdit = story.edits.findLast(({ changed, undone }) => changed && !undone);
  const undo = lastEdit?.kind === "correction" && action("Undo", actions.undo);
  if (!step) {
    const advice = "Step through with the buttons or the arrow keys, or go straight to a foul.";
    const deal = story.deal.centre.length > 0 && action("Correct the deal", actions.correct);
    const words = html("div", {}, html("h2", {}, "The deal"), html("p", { class: "hint" }, advice));
    const tools = html(
      "div",
      { class: "tools" },
      deal,
      action("Insert a move", actions.insert),
      undo,
    );
    return redraw(byId("moment"), words, tools);
  }
  const place = dotted(
    step.number !== null && `Move ${step.number}`,
    step.time !== null && clock(step.time),
    step.taken_back && "taken back",
  );
  const words = html(
    "div",
    {},
    html("h2", {}, ...withChips(step.words), " ", html("small", { class: "hint" }, place)),
    ...step.remarks.map((each) => remark(each, story, step, actions)),
    choices(step),
    change(step),
    !step.table &&
      html("p", { class: "hint" }, "Moves from here on are not judged until that is put right."),
  );
  const tools = html(
    "div",
    { class: "tools" },
    action("Correct", actions.correct),
    action("Insert after", actions.insert),
    action("Delete move", actions.remove),
    undo,
    action("Copy link", actions.copyLink),
    clipLink(story, index),
  );
  redraw(byId("moment"), words, closeUp(story, step), tools);
}

/**
 * @param {import("./shapes.js").Remark} remark
 * @param {Story} story
 * @param {Step} step
 * @param {Actions} actions
 */
function remark({ kind, words, rule, name, right_play, fate, options = [] }, story, step, actions) {
  const sign = kind === "comment" ? "note" : kind;
  /** @type {Record<string, string>} */
  const leads = {
    foul: story.game.call,
    doubt: `${MARKS.doubt.name}.`,
    question: "The referee asked:",
  };
  const houseRules = new URLSearchParams(story.options.map((option) => ["option", option]));
  const answers = options.map(({ words, event }) =>
    button({}, () => actions.settle(event), ...withChips(words)),
  );
  if (kind === "doubt")
    answers.push(button({}, () => actions.settle(step.event), "It happened so"));
  return html(
    "div",
    { class: `remark ${kind}` },
    mark(sign),
    html(
      "div",
      {},
      html("p", {}, leads[kind] && html("strong", {}, `${leads[kind]} `), ...withChips(words)),
      right_play &&
        html(
          "p",
          {},
          ...withChips(right_play),
          ` ${fate} `,
          html(
            "a",
            { href: `/rules/${story.game.name}?${houseRules}#${rule}` },
            `Rule: ${name?.toLowerCase()}`,
          ),
        ),
      answers.length > 0 && html("div", { class: "tools" }, ...answers),
    ),
  );
}

/** @param {Step} step */
function choices({ choices }) {
  const rows = choices.flatMap(({ required, plays }, n) => [
    html("dt", {}, `${n ? "Then " : ""}${required ? "required" : "allowed"}`),
    html("dd", {}, ...plays.flatMap((play, m) => [m ? ", or " : "", ...withChips(play)])),
  ]);
  return rows.length > 0 && html("dl", {}, ...rows);
}

/** @param {Step} step */
function change({ changed_by, was }) {
  if (!changed_by) return null;
  const who = changed_by === "you" ? "You" : "The second look";
  const what = was ? [`${who} changed this. It was: `, ...withChips(was)] : [`${who} added this.`];
  return html("p", { class: "hint" }, ...what);
}

/**
 * @param {Story} story
 * @param {Step} step
 */
export function closeUp({ id }, { close_up, confidence }) {
  if (close_up === null) return null;
  const src = `/page/library/games/${id}/close-ups/${close_up}.jpg`;
  const sure = confidence === null ? "What the camera saw" : `${percent(confidence)} sure`;
  const picture = html("img", { src, alt: "The card, as the camera saw it" });
  return html("figure", {}, picture, html("figcaption", { class: "hint" }, sure));
}

/**
 * A call's clip outlives the rest of the video.
 * @param {Story} story
 * @param {number} index
 */
function clipLink({ id, steps, footage, calls }, index) {
  const at = steps[index].time;
  const isFilmed = at !== null && footage.some(({ start, end }) => start <= at && at <= end);
  const call = calls.find(({ step, has_clip }) => step === index && has_clip);
  const href = `/page/library/games/${id}/clip.mp4?at=${at}&call=${call?.id}`;
  return (isFilmed || call) && html("a", { class: "button", href, download: "" }, "Save clip");
}
