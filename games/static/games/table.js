// Brings the table to life, and again after each update.

import { all, announce, byId, has, live, one, settle, showSettling, textOf, word } from "./dom.js";
import "./morph.js";
import { greet, poke } from "./table/answers.js";
import { fitRecap, given, write } from "./table/bubble.js";
import { allowDragging, keepDragging, wasDragged } from "./table/dragging.js";
import { fetchMoments } from "./table/ghost.js";
import { focusNext, rescueFocus, stepWithArrows } from "./table/keyboard.js";
import { isExplaining, mark, markCrowding } from "./table/marks.js";
import { confetti } from "./table/motion.js";
import { choice, clear, guidance, pick, pickedCards, restore } from "./table/picking.js";
import { isSending, noteUpdate, send, sendingStatus, watchSending } from "./table/sending.js";
import { explain, setDrawer, showQueens, speak } from "./table/sheets.js";
import * as show from "./table/show.js";
import { sound } from "./table/sound.js";
import { say, showSwitch, toggleReading, whenVoicesLoad } from "./table/voice.js";

const socket = byId("socket");
const isTable = () => byId("felt") !== null;
const isAwaited = () => one("#move, #ready") !== null;
let known = null; // what the page held before the latest update
let lastSaid = "";
let isFinished = false;
let isTurnNews = false;
let lastTarget = { id: "", until: 0 }; // of the move that was just sent

const SECOND_TAP_MS = 600;
const SLOW_SECOND_TAP_MS = 1500;

function isSecondTap(element) {
  const spot = element.closest?.(".bed:not(.target), .queen:not(.target)");
  return spot?.id === lastTarget.id && performance.now() < lastTarget.until;
}

function draw() {
  if (!isTable()) return;
  const [own, fromServer] = [
    isExplaining() ? word("explain") : sendingStatus() || guidance(),
    given(),
  ];
  showSwitch();
  showSettling();
  mark({ isSending: isSending() });
  keepDragging();
  // A learner who taps the wrong thing still needs the instruction, more than the correction.
  if (own === word("lesson")) write(byId("prompt"), `${own} ${fromServer[0]}`, ...fromServer);
  else write(byId("prompt"), ...(own ? [own] : fromServer));
}

function refit() {
  if (!isTable()) return;
  draw();
  markCrowding();
  fitRecap();
}

function tell(words) {
  announce(words);
  say((lastSaid = words));
}

function tap(button, byKeyboard = false) {
  if (isSending()) return;
  if (button.dataset.about && (isExplaining() || byId("controls"))) {
    byId("explain").setAttribute("aria-pressed", false);
    explain(button);
    return draw();
  }
  if (button.matches(".peek")) return showQueens(button.closest(".seat"), tap);
  const before = textOf(byId("prompt"));
  if (button.matches(".held")) byId("read-notes")?.click(); // they lie over the others' queens
  one(".words .notice")?.remove();
  const isHello = button.matches(".queen:not(.target)");
  const move = pick(button);
  if (isHello && !move && !choice.queen) greet(button);
  else sound(choice.complaint ? "nope" : "tap");
  if (move) {
    if (byKeyboard) byId("prompt").focus({ preventScroll: true });
    lastTarget = { id: button.id, until: performance.now() + SECOND_TAP_MS };
    // These end a game or a seat, and appear where Discard was.
    for (const form of ["claim-form", "replace-form"]) settle(form, SLOW_SECOND_TAP_MS);
    return send(move);
  }
  // Send takes the place of the button that asked for it.
  settle("actions", choice.unconfirmed ? undefined : 0);
  draw();
  if (textOf(byId("prompt")) !== before) tell(textOf(byId("prompt")));
  if (byKeyboard) focusNext(button);
}

function readPage() {
  return {
    ply: live().dataset.ply,
    remarks: all("#remarks li").map(({ dataset }) => dataset.id),
    notes: all("#waiting-notes li").map(textOf),
    prompt: given()[0],
    buttons: [live().dataset.phase, ...all("#actions [id], #next-game").map(({ id }) => id)].join(),
    isYours: isAwaited(),
    plan: textOf(one("#planned, #plan-dropped")),
    hand: one(".held") ? one(".bottom").id : `curtain ${one(".bottom").id}`,
    isOver: byId("result") !== null,
  };
}

/** What waits for the show to end, since it would give the story away. */
function afterTheShow() {
  const result = byId("result");
  const words = result
    ? `${textOf(byId("result-headline"))} ${textOf(byId("result-reason"))}`
    : textOf(byId("prompt"));
  if ((result || isAwaited()) && words !== lastSaid) say((lastSaid = words), { isNews: true });
  if (result && !isFinished) sound(result.dataset.celebrate ? "win" : "over");
  if (result && !isFinished && result.dataset.celebrate) confetti();
  fitRecap();
  if (isAwaited() && isTurnNews) sound("turn");
  isTurnNews = false;
  isFinished = result !== null;
}

function tellNews(lines, now) {
  const remarks = all("#remarks li").filter(({ dataset }) => !known.remarks.includes(dataset.id));
  const news = [...lines.map(({ text }) => text), ...remarks.map(textOf)];
  if (now.isOver && !known.isOver)
    news.push(textOf(byId("result-headline")), textOf(byId("result-reason")));
  else if (now.ply !== known.ply || now.prompt !== known.prompt) news.push(now.prompt);
  const notes = now.notes.filter((note) => !known.notes.includes(note));
  news.push(...notes);
  for (const note of notes) say(note, { isNews: true });
  if (now.plan && now.plan !== known.plan) news.push(now.plan);
  if (news.length) announce(...news);
  remarks.forEach(speak);
  isTurnNews ||= now.isYours && !known.isYours;
  if (!show.isShowing()) afterTheShow();
}

/** The device has passed on. A second tap must neither open the curtain nor pick a card behind it. */
function changeHands() {
  clear();
  show.forgetHand();
  settle("hand");
}

function refresh(focused = document.body) {
  document.body.classList.remove("opening");
  document.body.classList.toggle("has-table", isTable());
  document.body.classList.toggle("is-playing", live().matches(".playing"));
  if (!isTable()) return;
  const now = readPage();
  noteUpdate();
  restore();
  if (now.ply !== known?.ply) [choice.complaint, lastSaid] = ["", ""];
  if (known && has("shared") && now.hand !== known.hand) changeHands();
  if (known && now.buttons !== known.buttons) settle("actions");
  draw();
  markCrowding();
  if (known) tellNews(show.update(), now);
  else {
    if (has("game")) scrollTo(0, 0); // the waiting room may have been scrolled
    show.open();
    htmx.trigger(document.body, "dealt");
  }
  known = now;
  rescueFocus(focused);
  if (byId("clock")) import("./table/clock.js").then(({ runClock }) => runClock());
  if (socket) {
    const state = now.isYours ? `● ${socket.dataset.yourTurn}` : socket.dataset.table;
    document.title = document.title.replace(/^.* · /, `${state} · `);
  }
}

document.addEventListener("click", ({ target, detail }) => {
  const button = target.closest("button");
  if (!button && target.closest("[data-person] .who") && !wasDragged())
    showQueens(target.closest(".seat"), tap);
  else if (target.closest("[data-bot] .who") && !wasDragged()) poke(target.closest(".seat"));
  if (!button || wasDragged() || isSecondTap(button)) return;
  if (button.id === "explain") {
    button.setAttribute("aria-pressed", !isExplaining());
    draw();
    tell(textOf(byId("prompt")));
  } else if (button.id === "read-aloud") {
    toggleReading();
    draw();
    say((lastSaid = textOf(byId("prompt"))));
  } else if (button.closest("#felt") && !button.form) {
    show.skip();
    tap(button, detail === 0);
  } else if (button.matches("#send-move, #plans button")) setDrawer(false);
  else if (button.form?.id === "time-form")
    ["bubble", "time-form"].forEach((id) => settle(id, SLOW_SECOND_TAP_MS));
});

document.addEventListener("keydown", (event) => {
  if (["Escape", "Enter", " "].includes(event.key)) show.skip();
  if (!event.target.closest("#felt")) return;
  if (event.key === "Escape") {
    const [card] = pickedCards();
    clear();
    draw();
    card?.focus();
  } else if (event.key === "?" && event.target.dataset.about) explain(event.target);
  else stepWithArrows(event);
});

addEventListener(
  "pointerdown",
  ({ target }) => target.closest?.("#stage") && !isSecondTap(target) && show.skip(),
);
// A browser may keep the page for Back, and with it the last player's cards.
addEventListener(
  "pagehide",
  () =>
    has("shared") &&
    all(".held, #move-form, #plan-form, #planned, #plan-dropped, #flights > *").forEach((secret) =>
      secret.remove(),
    ),
);
addEventListener("pageshow", ({ persisted }) => persisted && has("shared") && location.reload());
addEventListener("resize", refit);
document.addEventListener("morphed", ({ detail }) => refresh(detail.focused));
document.fonts.addEventListener("loadingdone", refit);
allowDragging(tap, () => one("#move, #plans") && !isSending() && !isExplaining());
show.whenShowEnds(afterTheShow);
whenVoicesLoad(draw);

const onSending = (news) => (draw(), news && tell(news));
watchSending(onSending);
if (socket) {
  import("./live.js").then(({ fetchNow }) => watchSending(onSending, fetchNow));
  import("./presence.js");
  if ("goesOn" in socket.dataset) import("./table/onward.js");
}
refresh();
addEventListener("load", fetchMoments);
if (location.hash === "#drawer" && isTable()) setDrawer(true);
// The tap that gave a seat away may have a twin, and a cross now lies where it lands.
if (byId("seats")) settle("seats");
