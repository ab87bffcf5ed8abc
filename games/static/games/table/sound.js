// A few quiet notes, made on the spot.

import { byId } from "../dom.js";
import { remembered } from "../site.js";

const TUNES = {
  tap: [660],
  discard: [330, 294],
  wake: [523, 659, 784],
  attack: [262, 330],
  block: [392, 196],
  sleep: [494, 392, 294],
  quarrel: [466, 311, 466, 311],
  turn: [587, 880],
  win: [523, 659, 784, 1047, 784, 1047],
};
const mute = byId("mute");
let audio;

export function sound(name) {
  if (mute.getAttribute("aria-pressed") === "true" || audio?.state !== "running") return;
  TUNES[name].forEach((pitch, i) => {
    const start = audio.currentTime + i * 0.1;
    const note = new OscillatorNode(audio, { type: "triangle", frequency: pitch });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(name === "tap" ? 0.02 : 0.05, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.22);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 0.25);
  });
}

// Sound needs a touch first, and iOS suspends it again after a call or a spell in the background.
function wakeAudio() {
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
}

for (const touch of ["click", "touchend", "keydown"])
  addEventListener(touch, wakeAudio, { capture: true });
mute.setAttribute("aria-pressed", remembered("muted") === "true");
mute.addEventListener("click", () => {
  mute.setAttribute(
    "aria-pressed",
    remembered("muted", String(mute.getAttribute("aria-pressed") !== "true")),
  );
});
