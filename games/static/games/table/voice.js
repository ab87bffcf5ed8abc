// Reads the table aloud, for a child who cannot read. Without a voice for the page there is no switch.

import { byId } from "../dom.js";
import { remembered } from "../site.js";

const LONGEST_MS = 7000; // some browsers never say that they have finished
const speech = window.speechSynthesis;
let isOn = remembered("read-aloud") === "true";

function voice() {
  const parts = (code) => code.toLowerCase().split(/[-_]/);
  const page = new Intl.Locale(document.documentElement.lang).maximize();
  const speaks = ({ lang }) => parts(lang)[0] === page.language;
  // Brazil's Portuguese before Portugal's, and Mandarin before Cantonese.
  const isNamed = ({ lang }) =>
    document.documentElement.lang.includes("-") && parts(lang).includes(page.region.toLowerCase());
  // Any other voice would send the players' names to the browser's vendor.
  const isOnThisDevice = ({ localService }) => localService;
  const voices = (speech?.getVoices() ?? []).filter(speaks).filter(isOnThisDevice);
  const rank = (one) => 4 * isNamed(one) + 2 * one.default + (one.lang === navigator.language);
  return voices.sort((a, b) => rank(b) - rank(a))[0];
}

export const isReading = () => isOn && voice() !== undefined;
export const hush = () => isReading() && speech.cancel();

/** Resolves when it has been said. An answer to a tap cuts in, and news waits its turn. */
export function say(text, { isNews = false } = {}) {
  if (!isReading() || !text) return Promise.resolve();
  if (!isNews) speech.cancel();
  const utterance = new SpeechSynthesisUtterance(text.replace("✓", ""));
  utterance.lang = voice().lang;
  if (voice() instanceof (window.SpeechSynthesisVoice ?? Object)) utterance.voice = voice();
  return new Promise((resolve) => {
    utterance.onend = utterance.onerror = resolve;
    setTimeout(resolve, LONGEST_MS);
    speech.speak(utterance);
  });
}

export function showSwitch() {
  const button = byId("read-aloud");
  if (!button) return;
  button.hidden = !voice();
  button.setAttribute("aria-pressed", isOn);
}

export function toggleReading() {
  hush();
  isOn = remembered("read-aloud", String(!isOn)) === "true";
}

/** Voices load late. Old Safari has no event for it, so it is asked again. */
export function whenVoicesLoad(callback) {
  speech?.addEventListener?.("voiceschanged", callback);
  setTimeout(callback, 1000);
}
