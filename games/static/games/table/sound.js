// Plays the tunes, unless the player has muted them.

import { byId } from "../dom.js";
import { remembered } from "../site.js";
import { play } from "./tunes.js";

const mute = byId("mute");
let audio;

/** A `count` climbs with its number. */
export function sound(name, number = 0) {
  if (mute.getAttribute("aria-pressed") !== "true" && audio?.state === "running")
    play(audio, name, Math.min(number, 10));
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
