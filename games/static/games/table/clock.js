// A live game's minute.

import { announce, byId, word } from "../dom.js";
import { say } from "./voice.js";

let ticking;

export function runClock() {
  clearInterval(ticking);
  const clock = byId("clock");
  if (!clock) return;
  const end = performance.now() + 1000 * clock.dataset.seconds;
  ticking = setInterval(() => {
    if (!clock.isConnected) return clearInterval(ticking);
    const left = Math.max(0, Math.ceil((end - performance.now()) / 1000));
    if (left === Number(clock.textContent)) return;
    if (left === 10 && byId("move")) {
      announce(word("hurry"));
      say(word("hurry"));
    }
    clock.textContent = left;
    clock.classList.toggle("low", left <= 10);
  }, 250);
}
