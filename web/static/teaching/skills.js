// Lists how a learner stands with each rule.

import { html, nothing } from "../scripts/dom.js";
import { tr, trp } from "../scripts/language.js";
import { query, rulesAddress } from "./choice.js";

const GRASPS = {
  new: tr("Not met yet"),
  learning: trp("how well a rule is known", "Learning"),
  misses: tr("Still missed"),
  mastered: tr("Mastered"),
};

/**
 * @param {import("../shapes.js").SkillJson[]} skills
 * @param {import("./choice.js").Choice} choice
 */
export function drawSkills(skills, choice) {
  const rows = skills.map(
    ({ skill, title, grasp, right, tries }) =>
      html`<li data-grasp=${grasp}>
        <a href=${rulesAddress(choice, skill)}>${title}</a>
        <span class="hint">${tries ? tr("{right} of {tries} right", {right, tries}) : ""}</span>
        <span class="tag">${GRASPS[grasp]}</span>
      </li>`,
  );
  return html`<ul class="skills">
    ${rows}
  </ul>`;
}

/**
 * What the coach says after a game.
 * @param {import("../shapes.js").LessonSummaryJson} summary
 * @param {import("./choice.js").Choice} choice
 */
export function drawSummary({ says, rules, has_mistakes }, choice) {
  const href = `/learn/drills${query(choice, { kind: "mistakes" })}`;
  return html`<div class="summary">
    <p>${says}</p>
    ${drawSkills(rules, choice)}
    ${has_mistakes ? html`<a class="button" href=${href}>${tr("Try those moves again")}</a>` : nothing}
  </div>`;
}
