// Speaks with a voice that is on this device. Other voices send their text to a server.

import { language } from "./language.js";

window.speechSynthesis?.getVoices(); // Browsers load the list on first being asked.

// Safari says nothing until the page has once spoken within a tap.
addEventListener("click", function speakFirst() {
  if (speakInAnyVoice("")) removeEventListener("click", speakFirst);
});

/**
 * @param {string} text
 * @param {{interrupt?: boolean}} [options] Without `interrupt`, it waits for what is being said.
 * @returns {boolean} False where there is no local voice for the viewer's language.
 */
export function speak(text, { interrupt = true } = {}) {
  const voices = localVoices().filter(({ lang }) => languageOf(lang) === languageOf(language.tag));
  if (voices.length && interrupt) hush();
  return utter(text, voices);
}

/** @param {string} word One that is the same in every language. */
export function speakInAnyVoice(word) {
  return utter(word, localVoices());
}

function localVoices() {
  return (window.speechSynthesis?.getVoices() ?? []).filter((voice) => voice.localService);
}

/** @param {string} tag As in de-CH, or Android's de_CH. */
function languageOf(tag) {
  return tag.toLowerCase().split(/[-_]/)[0];
}

/**
 * @param {string} text
 * @param {SpeechSynthesisVoice[]} voices
 */
function utter(text, voices) {
  const voice = voices.find((each) => each.default) ?? voices[0];
  if (!voice) return false;
  const utterance = new SpeechSynthesisUtterance(text);
  speechSynthesis.speak(Object.assign(utterance, { voice, lang: voice.lang }));
  return true;
}

export function hush() {
  window.speechSynthesis?.cancel();
}
