// Tells the server that the player is really looking. A tab that is merely open does not count.

import { byId, has, live, one } from "./dom.js";
import { headers } from "./requests.js";

const EVERY_MS = 30_000;
const PATIENCE_MS = 10 * 60_000; // how long someone sits still in a waiting room
let touched = -Infinity;
let told = { time: -Infinity, of: "" };

function tell() {
  const { ply, phase = "" } = live().dataset;
  const now = { time: Date.now(), of: ply + phase };
  const isNews =
    has("seated") && told.of !== now.of && (one("#move, #ready") || phase === "over" || !told.of);
  const isWaiting =
    has("waiting") && now.time - told.time >= EVERY_MS && now.time - touched < PATIENCE_MS;
  if (document.hidden || !navigator.onLine || !(isNews || isWaiting)) return;
  told = isNews ? now : { time: now.time, of: "" };
  const csrfmiddlewaretoken = one("[name=csrfmiddlewaretoken]").value;
  const body = new URLSearchParams({ ply, phase, csrfmiddlewaretoken });
  fetch(byId("socket").dataset.seenUrl, { method: "POST", body, headers, keepalive: true }).catch(
    () => {},
  );
}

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
