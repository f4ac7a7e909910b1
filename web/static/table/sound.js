// The referee's voice, and the sounds that it makes itself where a device has no voice.

import { hush, speak, speakInAnyVoice } from "../scripts/speech.js";
import { visitor } from "./link.js";

const KEY = "sound";
const SPEECH_AFTER_MS = 550; // The loud part of a sound is over by then.

/** Each sound's strokes, as [seconds from its start, hertz, seconds of ringing]. */
const SOUNDS = {
  call: [
    [0, 988, 0.25],
    [0.13, 988, 0.25],
    [0.26, 659, 1.1],
  ],
  gentle: [
    [0, 523, 0.5],
    [0.22, 440, 0.7],
  ],
  step: [[0, 784, 0.3]],
  done: [
    [0, 523, 0.3],
    [0.12, 659, 0.3],
    [0.24, 784, 0.7],
  ],
};
/** A small bell's partials, as [ratio to the note, loudness]. */
const BELL = [
  [1, 0.5],
  [2, 0.2],
  [2.76, 0.12],
];

const audio = new AudioContext();
let speechTimer = 0;

/** A table of phones all shouting at once is no help, so a player's starts out quiet. */
export function isSoundOn() {
  return (localStorage.getItem(KEY) ?? (visitor.role === "player" ? "off" : "on")) === "on";
}

/** A browser plays nothing until the page has been tapped. */
export function isSoundBlocked() {
  return isSoundOn() && audio.state !== "running";
}

/** @param {boolean} isOn */
export function setSound(isOn) {
  localStorage.setItem(KEY, isOn ? "on" : "off");
  if (isOn) audio.resume().then(() => announce("step"));
  else hush();
}

/** @param {() => void} listener */
export function onSoundChange(listener) {
  audio.addEventListener("statechange", listener);
}

/**
 * @param {keyof typeof SOUNDS} sound
 * @param {string} [words] Said after it.
 * @param {string} [call] The game's own word, which is all that is said with no voice for those.
 */
export function announce(sound, words, call) {
  if (!isSoundOn()) return;
  if (audio.state === "running") SOUNDS[sound].forEach(strike);
  clearTimeout(speechTimer);
  if (!words) return;
  speechTimer = setTimeout(() => speak(words) || (call && speakInAnyVoice(call)), SPEECH_AFTER_MS);
}

/** @param {number[]} stroke */
function strike([delay, hertz, seconds]) {
  const start = audio.currentTime + delay;
  for (const [ratio, loudness] of BELL) {
    const tone = new OscillatorNode(audio, { frequency: hertz * ratio });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0, start).linearRampToValueAtTime(loudness, start + 0.005);
    volume.gain.exponentialRampToValueAtTime(0.001, start + seconds);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + seconds);
  }
}

for (const gesture of ["click", "keydown"]) addEventListener(gesture, () => audio.resume());
