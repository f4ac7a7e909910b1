// Sends dropped files in, asks what a video shows, and follows the work on it.

import { ask, peek, sentence } from "../scripts/asking.js";
import {
  byId,
  find,
  html,
  keyed,
  nothing,
  onClick,
  render,
  repeat,
  setText,
} from "../scripts/dom.js";
import { field, select } from "../scripts/forms.js";
import { clock, count, dotted, span } from "../scripts/words.js";

/** @import { Content } from "../scripts/dom.js" */
/** @typedef {import("../shapes.js").ImportChoicesJson} Choices */
/** @typedef {import("../shapes.js").JobJson} Job */
/** @typedef {{file: File, request: XMLHttpRequest, sent: number, outcome?: Content}} Upload */

const JOBS = "/page/library/jobs";
const POLL_MS = 1000;
const WORK_OUT = { name: "auto", title: "Work out the game" };

/** @type {Set<Upload>} */
const uploads = new Set();
/** The game that has been picked in each job's form. @type {Map<number, string>} */
const pickedGames = new Map();

/**
 * @param {Choices} choices
 * @param {() => void} onGames Called when the library has gained a game.
 */
export function takeImports(choices, onGames) {
  const { gigabytes, hours } = choices;
  const picker = /** @type {HTMLInputElement} */ (byId("files"));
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
  /** @type {Upload} */
  const upload = { file, request, sent: 0 };
  const stay = (/** @type {Event} */ event) => event.preventDefault();
  const refuse = (/** @type {string} */ why) => {
    upload.outcome = problemLine(why.startsWith(file.name) ? why : sentence(why));
  };
  uploads.add(upload);
  if (file.size > gigabytes * 1e9) refuse(`${file.name} is over the limit of ${gigabytes} GB.`);
  drawUploads();
  if (upload.outcome) return Promise.resolve(null);
  const modified = new Date(file.lastModified).toISOString();
  request.open("POST", `${JOBS}?${new URLSearchParams({ name: file.name, modified })}`);
  request.setRequestHeader("Content-Type", "application/octet-stream");
  request.responseType = "json";
  request.upload.addEventListener("progress", ({ loaded }) => {
    upload.sent = loaded;
    drawUploads();
  });
  window.addEventListener("beforeunload", stay);
  request.send(file);
  return new Promise((resolve) =>
    request.addEventListener("loadend", () => {
      const { game, job, problem } = request.response ?? {};
      window.removeEventListener("beforeunload", stay);
      if (game) upload.outcome = imported([game]);
      else if (job) uploads.delete(upload);
      else refuse(problem ?? "The file could not be sent. Is the disk full, or is it a folder?");
      drawUploads();
      resolve(request.response);
    }),
  );
}

function drawUploads() {
  const rows = repeat(uploads, (upload) => upload, uploadRow);
  render(rows, byId("uploads"));
}

/** @param {Upload} upload */
function uploadRow(upload) {
  const { file, request, sent, outcome } = upload;
  const drop = () => {
    uploads.delete(upload);
    request.abort();
    drawUploads();
  };
  const copying = html`<progress max=${file.size || 1} value=${sent} aria-label="Sent"></progress>
    <p class="hint">Copying it in…</p>`;
  return panel(file.name, Boolean(outcome), drop, outcome ?? copying);
}

/**
 * @param {Choices} choices
 * @param {() => void} onGames
 */
function jobList(choices, onGames) {
  /** @type {Job[]} */
  let jobs = [];
  let timer = 0;

  function draw() {
    const rows = repeat(jobs, ({ id }) => id, row);
    render(rows, byId("jobs"));
  }

  async function follow() {
    /** @type {{jobs: Job[]} | null} */
    const answer = await peek(JOBS);
    clearTimeout(timer);
    const known = jobs.flatMap(({ games }) => games);
    jobs = answer?.jobs.filter(({ work }) => work !== "second-look") ?? jobs;
    if (jobs.flatMap(({ games }) => games).some((game) => !known.includes(game))) onGames();
    draw();
    const isBusy = !answer || jobs.some(({ state }) => ["waiting", "working"].includes(state));
    if (isBusy) timer = setTimeout(follow, POLL_MS);
  }

  /** @param {Job} job */
  function row(job) {
    const drop = () => ask(`${JOBS}/${job.id}`, undefined, { method: "DELETE" }).then(follow);
    const wantsTerms = job.work === "video" && /asking|failed/.test(job.state);
    const body = html`<div>
      ${job.message ? problemLine(job.message) : nothing} ${progress(job)}
      ${job.games.length ? imported(job.games) : nothing}
      ${wantsTerms ? termsForm(job, choices, draw, follow) : nothing}
    </div>`;
    return panel(job.name, job.state === "done" || job.state === "failed", drop, body);
  }

  return follow;
}

/** @param {Job} job */
function progress({ state, work, at, left, seconds }) {
  if (state === "waiting") return html`<p class="hint">Waiting for its turn.</p>`;
  if (state !== "working") return nothing;
  const doing = dotted(
    work === "video" ? "Analysing" : "Unpacking",
    at !== undefined && `${clock(at)}${seconds ? ` of ${clock(seconds)}` : ""}`,
    left !== undefined && `about ${span(left)} left`,
  );
  const aside =
    "You can leave this page. Live tables come first, so it slows down while they play.";
  const share = seconds && at ? at / seconds : nothing;
  return html`<progress aria-label="Analysed" value=${share}></progress>
    <p>${doing}</p>
    <p class="hint">${aside}</p>`;
}

/**
 * @param {Job} job
 * @param {Choices} choices
 * @param {() => void} draw
 * @param {() => void} onBegun
 */
function termsForm({ id, terms, state }, { games, decks, chosen_deck }, draw, onBegun) {
  const game = pickedGames.get(id) ?? terms.game ?? games[0].name;
  const deck = terms.deck ?? chosen_deck;
  const gameOptions = [...games, WORK_OUT].map(({ name, title }) => [name, title]);
  const deckOptions = decks.map((name) => [name, name]);
  /** @type {import("../scripts/forms.js").OnChange} */
  const onChange = ({ target }) => (pickedGames.set(id, target.value), draw());
  const names = terms.names?.join(", ");
  const players = html`<input name="players" value=${names} placeholder="Asha, Bimal, Chami" />`;
  const rules = Object.entries(games.find(({ name }) => name === game)?.options ?? {});
  const boxes = rules.map(([value, words]) => {
    const isOn = terms.options?.includes(value);
    const box = html`<input type="checkbox" name="options" value=${value} ?checked=${isOn} />`;
    return html`<label class="option">${box}${words}</label>`;
  });
  const houseRules = html`<details>
    <summary>House rules</summary>
    ${boxes}
  </details>`;
  const begin = async (/** @type {SubmitEvent & {target: HTMLFormElement}} */ event) => {
    event.preventDefault();
    const [filled, problem] = [new FormData(event.target), find(event.target, ".problem")];
    const body = { ...Object.fromEntries(filled), options: filled.getAll("options") };
    if (await ask(`${JOBS}/${id}`, body, { problem })) onBegun();
  };
  return html`<form @submit=${begin}>
    ${field("Which game does it show?", select(gameOptions, game, { name: "game", onChange }))}
    ${field("Deck", select(deckOptions, deck, { name: "deck" }))}
    ${field("Players, from the first to move (optional)", players)}
    <button class="primary">${state === "failed" ? "Try again" : "Analyse"}</button>
    <div class="whole">${keyed(game, rules.length ? houseRules : nothing)}</div>
    <p class="problem whole"></p>
  </form>`;
}

/**
 * @param {string} name
 * @param {boolean} isOver
 * @param {() => unknown} drop
 * @param {Content} body
 */
function panel(name, isOver, drop, body) {
  return html`<li class="panel">
    <div class="heading">
      <h2><bdi>${name}</bdi></h2>
      <button @click=${drop}>${isOver ? "Dismiss" : "Cancel"}</button>
    </div>
    ${body}
  </li>`;
}

/** @param {string} words */
function problemLine(words) {
  return html`<p class="problem" role="alert">${words}</p>`;
}

/** @param {number[]} games */
function imported(games) {
  const links = games.map((game, n) => {
    const words = games.length > 1 ? `Review game ${n + 1}` : "Review it";
    return html` <a href="/games/${game}">${words}</a>`;
  });
  return html`<p>${count(games.length, "game")} imported.${links}</p>`;
}
