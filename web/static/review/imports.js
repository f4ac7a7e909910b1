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
import { language, tr, trn, trp } from "../scripts/language.js";
import { closeButton, openSheet, outcomeOf } from "../scripts/sheets.js";
import { clock, dotted, span } from "../scripts/words.js";

/** @import { Content } from "../scripts/dom.js" */
/** @typedef {import("../shapes.js").ImportChoicesJson} Choices */
/** @typedef {import("../shapes.js").JobJson} Job */
/** @typedef {{file: File, request: XMLHttpRequest, sent: number}} Upload */
/** @typedef {Pick<Job, "name" | "games" | "message">} Outcome */

const JOBS = "/page/library/jobs";
const POLL_MS = 1000;
const LINKS_SHOWN = 3; // More would push the library down a phone's screen.
const WORK_OUT = { name: "auto", title: tr("Work out the game") };

/** @type {Set<Upload>} */
const uploads = new Set();
/** Of the files that never became a job: typed records, and those refused. @type {Outcome[]} */
let outcomes = [];
/** The game that has been picked in each job's form. @type {Map<number, string>} */
const pickedGames = new Map();

/**
 * @param {Choices} choices
 * @param {() => void} onGames Called when the library has gained a game.
 * @returns {(game: number) => void} To be told of a game that has been deleted.
 */
export function takeImports(choices, onGames) {
  const { gigabytes, hours } = choices;
  const picker = /** @type {HTMLInputElement} */ (byId("files"));
  const follow = jobList(choices, onGames);
  const take = async (/** @type {File[]} */ files) => {
    for (const file of files) {
      const first = await send(file, gigabytes);
      const day = first.days && (await askForDay(file, first.days));
      const { game, problem = "" } = day ? await send(file, gigabytes, day) : first;
      if (game || problem)
        outcomes.push({ name: file.name, games: game ? [game] : [], message: problem });
      if (game) onGames();
      follow();
    }
  };
  const limits = trn(
    "A video may be MP4, MOV, MKV, WebM or AVI, of up to {count} hour and {gigabytes} GB. It stays on this computer.",
    tr(
      "A video may be MP4, MOV, MKV, WebM or AVI, of up to {count} hours and {gigabytes} GB. It stays on this computer.",
    ),
    hours,
    { gigabytes },
  );
  setText("limits", limits);
  onClick("import", () => picker.click());
  picker.addEventListener("change", () => {
    take([...(picker.files ?? [])]);
    picker.value = "";
  });
  for (const name of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    document.addEventListener(name, (event) => {
      if (!event.dataTransfer?.types.includes(tr("Files"))) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", name === "dragover");
      if (name === "drop") take([...event.dataTransfer.files]);
    });
  }
  follow();
  return (deleted) => {
    outcomes = outcomes.filter(({ games }) => !games.includes(deleted));
    follow();
  };
}

/**
 * @param {File} file Its date can mean either of the days.
 * @param {string[]} days
 */
function askForDay(file, days) {
  const choices = days.map((day) => {
    const words = new Date(`${day}T12:00`).toLocaleDateString(language.tag, { dateStyle: "full" });
    return html`<button @click=${() => dialog.close(day)}>${words}</button>`;
  });
  const body = html`<p class="hint">${tr("The date in {name} can be read in two ways.", { name: file.name })}</p>
    <div class="offers">${choices}</div>
    <div class="choices">${closeButton(tr("Cancel"))}</div>`;
  const dialog = openSheet(tr("When was this game played?"), body);
  return outcomeOf(dialog);
}

/**
 * Only XMLHttpRequest tells how far an upload has got.
 * @param {File} file
 * @param {number} gigabytes
 * @param {string} day Which of two days a record's date means.
 * @returns {Promise<{game?: number, problem?: string, days?: string[]}>}
 */
async function send(file, gigabytes, day = "") {
  if (file.size > gigabytes * 1e9)
    return {
      problem: tr("{name} is over the limit of {gigabytes} GB.", { name: file.name, gigabytes }),
    };
  const request = new XMLHttpRequest();
  /** @type {Upload} */
  const upload = { file, request, sent: 0 };
  const stay = (/** @type {Event} */ event) => event.preventDefault();
  uploads.add(upload);
  drawUploads();
  const modified = new Date(file.lastModified).toISOString();
  request.open("POST", `${JOBS}?${new URLSearchParams({ name: file.name, modified, day })}`);
  request.setRequestHeader("Content-Type", "application/octet-stream");
  request.responseType = "json";
  request.upload.addEventListener("progress", ({ loaded }) => {
    upload.sent = loaded;
    drawUploads();
  });
  window.addEventListener("beforeunload", stay);
  request.send(file);
  await new Promise((resolve) => request.addEventListener("loadend", resolve));
  window.removeEventListener("beforeunload", stay);
  const isCancelled = !uploads.delete(upload);
  drawUploads();
  const problem = tr("The file could not be sent. Is the disk full, or is it a folder?");
  return request.response ?? (isCancelled ? {} : { problem });
}

function drawUploads() {
  const rows = repeat(uploads, (upload) => upload, uploadRow);
  render(rows, byId("uploads"));
}

/** @param {Upload} upload */
function uploadRow(upload) {
  const { file, request, sent } = upload;
  const drop = () => {
    uploads.delete(upload);
    request.abort();
  };
  const copying = html`<progress max=${file.size || 1} value=${sent} aria-label=${tr("Sent")}></progress>
    <p class="hint">${tr("Copying it in…")}</p>`;
  return panel(file.name, false, drop, copying);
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
    const [finished, going] = [jobs.filter(isFinished), jobs.filter((job) => !isFinished(job))];
    const dismiss = () => {
      outcomes = [];
      return Promise.all(finished.map(remove)).then(follow);
    };
    render(finishedPanel([...outcomes, ...finished], dismiss), byId("finished"));
    render(
      repeat(going, ({ id }) => id, row),
      byId("jobs"),
    );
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
    const drop = () => remove(job).then(follow);
    const wantsTerms = job.work === "video" && /asking|failed/.test(job.state);
    const body = html`<div>
      ${job.message ? problemLine(job.message) : nothing} ${progress(job)}
      ${job.games.length ? html`<p>${imported(job.games)}</p>${links([job])}` : nothing}
      ${wantsTerms ? termsForm(job, choices, draw, follow) : nothing}
    </div>`;
    return panel(job.name, job.state === "failed", drop, body);
  }

  return follow;
}

/** @param {Job} job A video that failed can be tried again. */
function isFinished({ state, work }) {
  return state === "done" || (state === "failed" && work !== "video");
}

/** @param {Job} job */
function remove({ id }) {
  return ask(`${JOBS}/${id}`, undefined, { method: "DELETE" });
}

/**
 * One for them all.
 * @param {Outcome[]} finished
 * @param {() => unknown} dismiss
 */
function finishedPanel(finished, dismiss) {
  const games = finished.flatMap((each) => each.games);
  const problems = finished
    .filter(({ message }) => message)
    .map(({ name, message }) =>
      message.includes(name) ? message : `${name}: ${sentence(message)}`,
    );
  if (!games.length && !problems.length) return nothing;
  const folded = html`<details>
    <summary>${tr("Review them")}</summary>
    ${links(finished)}
  </details>`;
  const body = [problems.map(problemLine), games.length > LINKS_SHOWN ? folded : links(finished)];
  return panel(games.length ? imported(games) : tr("Nothing imported"), true, dismiss, body);
}

/** @param {Job} job */
function progress({ state, work, at, left, seconds }) {
  if (state === "waiting") return html`<p class="hint">${tr("Waiting for its turn.")}</p>`;
  if (state !== "working") return nothing;
  const doing = dotted(
    work === "video" ? tr("Analysing") : tr("Unpacking"),
    at !== undefined &&
      (seconds
        ? trp("how far into a video", "{time} of {length}", {
            time: clock(at),
            length: clock(seconds),
          })
        : clock(at)),
    left !== undefined && tr("about {time} left", { time: span(left) }),
  );
  const aside = tr(
    "You can leave this page. Live tables come first, so it slows down while they play.",
  );
  const share = seconds && at ? at / seconds : nothing;
  return html`<progress aria-label=${tr("Analysed")} value=${share}></progress>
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
  const players = html`<input name="players" dir="auto" value=${names} placeholder=${tr("Asha, Bimal, Chami")} />`;
  const rules = Object.entries(games.find(({ name }) => name === game)?.options ?? {});
  const boxes = rules.map(([value, words]) => {
    const isOn = terms.options?.includes(value);
    const box = html`<input type="checkbox" name="options" value=${value} ?checked=${isOn} />`;
    return html`<label class="option">${box}${words}</label>`;
  });
  const houseRules = html`<details>
    <summary>${tr("House rules")}</summary>
    ${boxes}
  </details>`;
  const begin = async (/** @type {SubmitEvent & {target: HTMLFormElement}} */ event) => {
    event.preventDefault();
    const [filled, problem] = [new FormData(event.target), find(event.target, ".problem")];
    const body = { ...Object.fromEntries(filled), options: filled.getAll("options") };
    if (await ask(`${JOBS}/${id}`, body, { problem })) onBegun();
  };
  return html`<form @submit=${begin}>
    ${field(tr("Which game does it show?"), select(gameOptions, game, { name: "game", onChange }))}
    ${field(tr("Deck"), select(deckOptions, deck, { name: "deck" }))}
    ${field(tr("Players, from the first to move (optional)"), players)}
    <button class="primary">${state === "failed" ? tr("Try again") : tr("Analyse")}</button>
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
      <button @click=${drop}>${isOver ? tr("Dismiss") : tr("Cancel")}</button>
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
  return trn("{count} game imported", "{count} games imported", games.length);
}

/** @param {Outcome[]} files */
function links(files) {
  const all = files.flatMap(({ name, games }) =>
    games.map((game, n) => ({
      game,
      words: games.length > 1 ? tr("{title}, game {number}", { title: name, number: n + 1 }) : name,
    })),
  );
  const anchors = all.map(
    ({ game, words }) =>
      html`<a href="/games/${game}">${all.length > 1 ? words : tr("Review it")}</a>`,
  );
  return all.length ? html`<p class="links">${anchors}</p>` : nothing;
}
