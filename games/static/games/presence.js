// Tells a waiting room that its player is still there. A tab left open all day does not count.

import { live } from "./dom.js";

const EVERY_MS = 30_000;
const PATIENCE_MS = 10 * 60_000;
const { seenUrl } = document.getElementById("socket").dataset;
let touched = document.wasDiscarded ? -Infinity : Date.now();
let told = -Infinity;

function tell() {
  const now = Date.now();
  const isHere = !document.hidden && now - touched < PATIENCE_MS;
  if (!isHere || !("waiting" in live().dataset) || now - told < EVERY_MS || !navigator.onLine) return;
  told = now;
  const csrfmiddlewaretoken = document.querySelector("[name=csrfmiddlewaretoken]").value;
  navigator.sendBeacon(seenUrl, new URLSearchParams({ csrfmiddlewaretoken }));
}

function touch() {
  touched = Date.now();
  tell();
}

for (const sign of ["pointerdown", "pointermove", "keydown", "wheel"]) addEventListener(sign, touch, { passive: true });
document.addEventListener("visibilitychange", () => document.hidden || touch());
setInterval(tell, 5000);
tell();
