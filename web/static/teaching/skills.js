// Lists how a learner stands with each rule.

import { html, nothing } from "../scripts/dom.js";
import { query, rulesAddress } from "./choice.js";

const GRASPS = {
  new: "Not met yet",
  learning: "Learning",
  misses: "Still missed",
  mastered: "Mastered",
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
        <span class="hint">${tries ? `${right} of ${tries} right` : ""}</span>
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
    ${has_mistakes ? html`<a class="button" href=${href}>Try those moves again</a>` : nothing}
  </div>`;
}
