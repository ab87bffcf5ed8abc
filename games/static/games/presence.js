// Tells the server that the player is really looking. A tab that is merely open does not count.

import { byId, has, live, one } from "./dom.js";
import { headers } from "./requests.js";

const EVERY_MS = 30_000;
const PATIENCE_MS = 10 * 60_000; // how long someone sits still in a waiting room
const MOVE_MS = 8000; // a move within this time says it too, and is in time to stop a nudge
let turn = { of: live().dataset.ply, tellAt: 0 };
let later;
let touched = -Infinity;
let told = { time: -Infinity, of: "" };

function tell({ isLeaving = false } = {}) {
  const { ply, phase = "" } = live().dataset;
  const now = { time: Date.now(), of: ply + phase };
  const isNews =
    has("seated") && told.of !== now.of && (one("#move, #ready") || phase === "over" || !told.of);
  const isWaiting =
    has("waiting") && now.time - told.time >= EVERY_MS && now.time - touched < PATIENCE_MS;
  if ((document.hidden && !isLeaving) || !navigator.onLine || !(isNews || isWaiting)) return;
  stopWaiting();
  if (told.of && one("#move") && now.time < turn.tellAt && !isLeaving)
    return void (later = setTimeout(tell, turn.tellAt - now.time));
  told = isNews ? now : { time: now.time, of: "" };
  const csrfmiddlewaretoken = one("[name=csrfmiddlewaretoken]").value;
  const body = new URLSearchParams({ ply, phase, csrfmiddlewaretoken });
  fetch(byId("socket").dataset.seenUrl, { method: "POST", body, headers, keepalive: true }).catch(
    () => {},
  );
}

function stopWaiting() {
  later = clearTimeout(later);
}

document.addEventListener("morphed", () => {
  if (live().dataset.ply === turn.of) return;
  stopWaiting();
  turn = { of: live().dataset.ply, tellAt: Date.now() + MOVE_MS };
});
const leave = () => later && tell({ isLeaving: true });
addEventListener("pagehide", leave);
document.addEventListener("visibilitychange", () => document.hidden && leave());

function touch() {
  touched = Date.now();
  tell();
}

for (const sign of ["pointerdown", "keydown", "wheel"])
  addEventListener(sign, touch, { passive: true });
document.addEventListener("visibilitychange", () => has("waiting") && touch());
setInterval(() => has("waiting") && tell(), 5000);
// The server cannot tell this when the service worker fetched the page.
if (performance.getEntriesByType("navigation")[0]?.type === "navigate" && !document.wasDiscarded)
  touch();
else if (has("waiting") && !document.wasDiscarded) touch();
