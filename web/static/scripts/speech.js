// Speaks with a voice that is on this device. Other voices send their text to a server.

window.speechSynthesis?.getVoices(); // Browsers load the list on first being asked.

// Safari says nothing until the page has once spoken within a tap.
addEventListener("click", function speakFirst() {
  if (speak("", { interrupt: false })) removeEventListener("click", speakFirst);
});

/**
 * @param {string} text
 * @param {{interrupt?: boolean}} [options] Without `interrupt`, it waits for what is being said.
 * @returns {boolean} False where there is no local English voice, and nothing is said.
 */
export function speak(text, { interrupt = true } = {}) {
  const voices = (window.speechSynthesis?.getVoices() ?? []).filter(
    (voice) => voice.localService && voice.lang.toLowerCase().startsWith("en"),
  );
  const voice = voices.find((each) => each.default) ?? voices[0];
  if (!voice) return false;
  if (interrupt) hush();
  const utterance = new SpeechSynthesisUtterance(text);
  speechSynthesis.speak(Object.assign(utterance, { voice, lang: voice.lang }));
  return true;
}

export function hush() {
  window.speechSynthesis?.cancel();
}
