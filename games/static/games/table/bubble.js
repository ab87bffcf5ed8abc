// The words in the bubble, at the largest size that fits.

import { byId, one, textOf } from "../dom.js";

const SIZES = [1, 0.87, 0.76, 0.68];

/** Of several wordings, the first that fits is used. */
export function write(element, ...wordings) {
  const room = element.parentElement;
  for (const words of wordings) {
    element.textContent = words;
    for (const size of words === wordings[wordings.length - 1] ? SIZES : SIZES.slice(0, 3)) {
      element.style.setProperty("--shrink", size);
      if (words.length < 24 || element.scrollHeight <= room.clientHeight) return;
    }
  }
}

/** The line under the bubble shrinks in the same way, and wraps. */
export function fitRecap() {
  const recap = byId("recap");
  for (const size of SIZES) {
    recap.style.setProperty("--shrink", size);
    if (recap.scrollHeight <= recap.clientHeight) return;
  }
}

/** What the server had to say: a refusal, advice, or else the plain prompt. */
export function given() {
  const prompt = byId("prompt");
  prompt.dataset.given ??= textOf(prompt);
  const [notice, advice] = [one(".words .notice"), one(".words .advice")];
  if (notice) return [textOf(notice)];
  return advice ? [textOf(advice), textOf(one("span", advice) ?? advice)] : [prompt.dataset.given];
}
