// Brings the table to life, and again after each update.

import { all, announce, byId, drawing, live, word } from "./dom.js";
import { act, celebrate, skipAhead, speak } from "./motion.js";
import { draw, putDown, restore, tap } from "./picking.js";
import { sound } from "./sound.js";

const socket = byId("socket");
const explain = byId("explain");
if (socket) import("./live.js");
if ("waiting" in live().dataset) import("./presence.js");

let before = snapshot();
let usesKeyboard = false;
let hadFocus = false;
let seen = "";
let ticking;

function snapshot() {
  return {
    ply: Number(live().dataset.ply),
    lines: new Set(all("#story li").map((line) => line.dataset.key)),
    remarks: new Set(all("#remarks li").map((remark) => remark.dataset.id)),
    prompt: byId("prompt")?.dataset.given ?? byId("prompt")?.textContent,
    advice: document.querySelector(".advice")?.textContent,
    isOver: Boolean(byId("result")),
    isYours: Boolean(byId("move")),
  };
}

function tellNews() {
  const now = snapshot();
  const jumped = now.ply < before.ply || (byId("controls") && now.ply > before.ply + 1);
  const fresh = all("#story li").filter((line) => !before.lines.has(line.dataset.key)).reverse();
  const remarks = all("#remarks li").filter((remark) => !before.remarks.has(remark.dataset.id));
  const news = [...(jumped ? all("#story li").slice(0, 1) : fresh), ...remarks].map((item) => item.textContent);
  if (jumped) skipAhead();
  else for (const line of fresh.slice(-8)) act(line.dataset);
  for (const remark of remarks) speak(remark);
  if (now.advice && now.advice !== before.advice) news.push(now.advice);
  if (now.isOver && !before.isOver) {
    news.push(byId("result-headline").textContent, byId("result-reason").textContent);
    if ("celebrate" in byId("result").dataset) celebrate();
  } else if (now.prompt && (now.ply !== before.ply || now.prompt !== before.prompt)) news.push(now.prompt);
  if (news.length) announce(...news);
  if (now.isYours && !before.isYours) sound("turn");
  if (socket) document.title = document.title.replace(/^.* · /, `${now.isYours ? `● ${socket.dataset.yourTurn}` : socket.dataset.table} · `);
  before = now;
}

/** htmx keeps the focus on an element that is still there. This finds it a home otherwise. */
function keepFocus() {
  if (!hadFocus || !usesKeyboard) return;
  const lost = !live().contains(document.activeElement) || document.activeElement.matches('[tabindex="-1"]');
  const wanted = document.querySelector("#result, .bed.target, #do-block:not([hidden]), #do-allow:not([hidden])");
  if (lost || wanted) (wanted ?? document.querySelector(".held.playable") ?? byId("prompt"))?.focus({ preventScroll: true });
}

function runClock() {
  clearInterval(ticking);
  const clock = byId("clock");
  if (!clock) return;
  const end = performance.now() + 1000 * clock.dataset.seconds;
  ticking = setInterval(() => {
    const left = Math.max(0, Math.ceil((end - performance.now()) / 1000));
    if (left === 10 && clock.textContent === "11" && byId("move")) announce(word("hurry"));
    clock.textContent = left;
    clock.classList.toggle("low", left <= 10);
  }, 250);
}

/** Only a hand on the page shows that the player saw this turn. An open tab does not. */
function reportSeen() {
  const { ply, phase, seated } = live().dataset;
  const matters = byId("move") || phase === "over" || !seen;
  if (seated === undefined || !matters || seen === ply + phase || !navigator.onLine) return;
  seen = ply + phase;
  const csrfmiddlewaretoken = document.querySelector("[name=csrfmiddlewaretoken]").value;
  navigator.sendBeacon(socket.dataset.seenUrl, new URLSearchParams({ ply, phase, csrfmiddlewaretoken }));
}

function showExplanation(card) {
  const name = [...card.querySelectorAll("use")].at(-1)?.getAttribute("href").split("#")[1] ?? "red-back";
  byId("explanation").querySelector(".picture").replaceChildren(drawing(name));
  byId("explanation-text").textContent = byId(`about-${card.dataset.about}`).textContent;
  byId("explanation").showPopover();
  byId("explanation").querySelector("button").focus();
  setExplaining(false);
}

function setExplaining(on) {
  explain.setAttribute("aria-pressed", on);
  draw();
  if (on) announce(word("explain"));
}

document.addEventListener("click", ({ target, detail }) => {
  const button = target.closest("button");
  const explaining = explain.getAttribute("aria-pressed") === "true";
  usesKeyboard = detail === 0 && (usesKeyboard || button?.id !== "send-move");
  if (button === explain) setExplaining(!explaining);
  else if (button?.dataset.about && (explaining || byId("controls"))) showExplanation(button);
  else if (button?.closest(".felt")) tap(button, detail === 0);
});

document.addEventListener("keydown", (event) => {
  usesKeyboard = true;
  if (!event.target.closest(".felt")) return;
  const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
  const group = all(event.target.matches(".held") ? ".held" : ".bed.target, .queen.target");
  if (event.key === "Escape") putDown();
  else if (event.key === "?" && event.target.dataset.about) showExplanation(event.target);
  else if (step && group.includes(event.target) && !byId("controls")) {
    event.preventDefault();
    group.at((group.indexOf(event.target) + step) % group.length).focus();
  }
});

for (const touch of ["pointerdown", "keydown", "wheel"]) addEventListener(touch, reportSeen, { passive: true });
document.addEventListener("submit", ({ target }) => {
  target.closest("[popover]")?.hidePopover?.();
  if (target.id === "move-form") skipAhead(); // the player is ahead of the show
});
document.addEventListener("htmx:beforeSwap", () => {
  hadFocus = live().contains(document.activeElement) || document.activeElement === document.body;
});
document.addEventListener("htmx:afterSettle", ({ target }) => {
  if (target.id !== "stage") return;
  restore();
  tellNews();
  keepFocus();
  runClock();
});

restore();
runClock();
// The server cannot tell this when the service worker fetched the page.
const wasOpened = performance.getEntriesByType("navigation")[0]?.type === "navigate" && !document.wasDiscarded;
if (wasOpened && !document.hidden) reportSeen();
