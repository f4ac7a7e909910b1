// Sends dropped files in, asks what a video shows, and follows the work on it.

import { ask, peek, sentence } from "../scripts/asking.js";
import { button, byId, html, inputById, onClick, redraw, setText } from "../scripts/dom.js";
import { field, input, select } from "../scripts/forms.js";
import { clock, count, dotted, span } from "../scripts/words.js";

/** @typedef {import("./shapes.js").Choices} Choices */
/** @typedef {import("./shapes.js").Job} Job */

const JOBS = "/page/library/jobs";
const POLL_MS = 1000;
const WORK_OUT = { name: "auto", title: "Work out the game" };

/**
 * @param {Choices} choices
 * @param {() => void} onGames Called when the library has gained a game.
 */
export function takeImports(choices, onGames) {
  const { gigabytes, hours } = choices.limits;
  const picker = inputById("files");
  const follow = jobList(choices, onGames);
  const take = async (/** @type {File[]} */ files) => {
    for (const file of files) {
      if ((await send(file, gigabytes))?.game) onGames();
      follow();
    }
  };
  const kinds = `A video may be MP4, MOV, MKV, WebM or AVI, of up to ${hours} hours`;
  setText("limits", `${kinds} and ${gigabytes} GB. It stays on this computer.`);
  onClick("import", () => picker.click());
  picker.addEventListener("change", () => {
    take([...(picker.files ?? [])]);
    picker.value = "";
  });
  for (const name of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    document.addEventListener(name, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", name === "dragover");
      if (name === "drop") take([...event.dataTransfer.files]);
    });
  }
  follow();
}

/**
 * Only XMLHttpRequest tells how far an upload has got.
 * @param {File} file
 * @param {number} gigabytes
 * @returns {Promise<{game?: number} | null>}
 */
function send(file, gigabytes) {
  const request = new XMLHttpRequest();
  const bar = html("progress", { max: file.size || 1, value: 0, "aria-label": "Sent" });
  const row = html("li", { class: "panel" });
  const stay = (/** @type {Event} */ event) => event.preventDefault();
  const report = (/** @type {Node} */ words) =>
    redraw(
      row,
      heading(
        file.name,
        button({}, () => row.remove(), "Dismiss"),
      ),
      words,
    );
  const refuse = (/** @type {string} */ why) =>
    report(
      html(
        "p",
        { class: "problem", role: "alert" },
        why.startsWith(file.name) ? why : sentence(why),
      ),
    );
  byId("uploads").append(row);
  if (file.size > gigabytes * 1e9) {
    refuse(`${file.name} is over the limit of ${gigabytes} GB.`);
    return Promise.resolve(null);
  }
  const cancel = button({}, () => request.abort(), "Cancel");
  redraw(row, heading(file.name, cancel), bar, html("p", { class: "hint" }, "Copying it in…"));
  const modified = new Date(file.lastModified).toISOString();
  request.open("POST", `${JOBS}?${new URLSearchParams({ name: file.name, modified })}`);
  request.setRequestHeader("Content-Type", "application/octet-stream");
  request.responseType = "json";
  request.upload.addEventListener("progress", ({ loaded }) =>
    bar.setAttribute("value", `${loaded}`),
  );
  request.addEventListener("abort", () => row.remove());
  window.addEventListener("beforeunload", stay);
  request.send(file);
  return new Promise((resolve) =>
    request.addEventListener("loadend", () => {
      const { game, job, problem } = request.response ?? {};
      window.removeEventListener("beforeunload", stay);
      if (game) report(html("p", {}, ...links([game])));
      else if (job) row.remove();
      else refuse(problem ?? "The file could not be sent. Is the disk full, or is it a folder?");
      resolve(request.response);
    }),
  );
}

/**
 * A row is drawn again only when its state changes, so that a form being filled in stays.
 * @param {Choices} choices
 * @param {() => void} onGames
 */
function jobList(choices, onGames) {
  /** @type {Map<number, {row: HTMLElement, state: string, games: number}>} */
  const rows = new Map();
  let timer = 0;

  async function follow() {
    const answer = await peek(JOBS);
    clearTimeout(timer);
    /** @type {Job[]} */
    const jobs = answer?.jobs.filter((/** @type {Job} */ job) => job.work !== "second-look") ?? [];
    for (const [id, { row }] of answer ? rows : []) {
      if (!jobs.some((job) => job.id === id) && rows.delete(id)) row.remove();
    }
    jobs.forEach(draw);
    const isBusy = !answer || jobs.some(({ state }) => ["waiting", "working"].includes(state));
    if (isBusy) timer = setTimeout(follow, POLL_MS);
  }

  function draw(/** @type {Job} */ job) {
    const known = rows.get(job.id);
    const row = known?.row ?? byId("jobs").appendChild(html("li", { class: "panel" }));
    if (job.games.length > (known?.games ?? 0)) onGames();
    rows.set(job.id, { row, state: job.state, games: job.games.length });
    if (known?.state === job.state && job.state !== "working") return;
    const isOver = job.state === "done" || job.state === "failed";
    const drop = () => ask(`${JOBS}/${job.id}`, undefined, { method: "DELETE" }).then(follow);
    const body = html(
      "div",
      {},
      job.message && html("p", { class: "problem", role: "alert" }, job.message),
      ...progress(job),
      job.games.length > 0 && html("p", {}, ...links(job.games)),
      job.work === "video" && /asking|failed/.test(job.state) && termsForm(job, choices, follow),
    );
    if (known?.state === job.state) row.lastChild?.replaceWith(body);
    else redraw(row, heading(job.name, button({}, drop, isOver ? "Dismiss" : "Cancel")), body);
  }

  return follow;
}

/** @param {Job} job */
function progress({ state, work, at, left, seconds }) {
  if (state === "waiting") return [html("p", { class: "hint" }, "Waiting for its turn.")];
  if (state !== "working") return [];
  const bar = html("progress", {
    "aria-label": "Analysed",
    ...(seconds && at ? { max: seconds, value: at } : {}),
  });
  const doing = dotted(
    work === "video" ? "Analysing" : "Unpacking",
    at !== undefined && `${clock(at)}${seconds ? ` of ${clock(seconds)}` : ""}`,
    left !== undefined && `about ${span(left)} left`,
  );
  const aside =
    "You can leave this page. Live tables come first, so it slows down while they play.";
  return [bar, html("p", {}, doing), html("p", { class: "hint" }, aside)];
}

/**
 * @param {Job} job
 * @param {Choices} choices
 * @param {() => void} onBegun
 */
function termsForm({ id, terms, state }, { games, decks }, onBegun) {
  const form = document.createElement("form");
  const game = select(
    "game",
    [...games, WORK_OUT].map(({ name, title }) => [name, title]),
    terms.game,
  );
  const chosen = terms.deck ?? decks.find((deck) => deck.chosen)?.name;
  const deck = select(
    "deck",
    decks.map(({ name }) => [name, name]),
    chosen,
  );
  const value = terms.names?.join(", ") ?? "";
  const players = html("input", { name: "players", value, placeholder: "Asha, Bimal, Chami" });
  const [rules, problem] = [html("div", { class: "whole" }), html("p", { class: "problem whole" })];
  const listRules = () => {
    const options = Object.entries(games[game.selectedIndex]?.options ?? {}).map(
      ([value, words]) => {
        const box = input(
          { type: "checkbox", name: "options", value },
          terms.options?.includes(value),
        );
        return html("label", { class: "option" }, box, words);
      },
    );
    const summary = html("summary", {}, "House rules");
    redraw(rules, options.length > 0 && html("details", {}, summary, ...options));
  };
  game.addEventListener("change", listRules);
  listRules();
  form.append(
    field("Which game does it show?", game),
    field("Deck", deck),
    field("Players, from the first to move (optional)", players),
    html("button", { class: "primary" }, state === "failed" ? "Try again" : "Analyse"),
    rules,
    problem,
  );
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const filled = new FormData(form);
    const body = { ...Object.fromEntries(filled), options: filled.getAll("options") };
    if (await ask(`${JOBS}/${id}`, body, { problem })) onBegun();
  });
  return form;
}

/**
 * @param {string} name
 * @param {HTMLElement} action
 */
function heading(name, action) {
  return html("div", { class: "heading" }, html("h2", {}, html("bdi", {}, name)), action);
}

/** @param {number[]} games */
function links(games) {
  const link = (/** @type {number} */ game, /** @type {number} */ n) =>
    html("a", { href: `/games/${game}` }, games.length > 1 ? `Review game ${n + 1}` : "Review it");
  return [
    `${count(games.length, "game")} imported.`,
    ...games.flatMap((game, n) => [" ", link(game, n)]),
  ];
}
