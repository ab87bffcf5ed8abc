// Sends a move, and says only what is known about its fate. Sending one twice is harmless.

import { byId, has, live, one, word } from "../dom.js";
import { offer, takeBack } from "./cards.js";
import { cardsOf, isPlanning, targetsOf } from "./legal.js";
import { choice, clear, pickedCards } from "./picking.js";
import { skip } from "./show.js";

const SLOW_MS = 1000;
const AGAIN_MS = 2000;
let unsure = null; // the move whose fate is not known, until the table can be fetched
let sent = null; // the move on its way
let onChange = () => {};
let lookAgain = async () => false;

export const isSending = () => sent !== null;
export const sendingStatus = () => sent?.status ?? "";

/** `check` fetches the table, and resolves to whether it could. */
export function watchSending(callback, check) {
  [onChange, lookAgain] = [callback, check ?? lookAgain];
}

export function send(move) {
  if (isPlanning()) return one(`#plans [value="${move}"]`).click();
  byId("move").value = move;
  byId("send-move").click();
}

/** An update may bring the move before its own answer does. */
export function noteUpdate() {
  if (sent && sent.ply !== live().dataset.ply) sent = null;
}

function report(move, status) {
  if (sent !== move) return;
  sent.status = word(status);
  onChange(sent.status);
}

function giveUp(move, why) {
  if (sent !== move) return;
  sent = null;
  takeBack();
  // A puzzle's answer to a wrong try must be read, and a picked card would speak over it.
  choice.picked = new Set(has("puzzle") && !why ? [] : move.picked.filter(byId));
  choice.complaint = why && word(why);
  onChange(choice.complaint);
}

async function finish(move, xhr) {
  if (sent !== move) return;
  if (xhr.getResponseHeader("X-Fragment") || xhr.status === 200) return giveUp(move, "");
  if (xhr.status >= 400 && xhr.status < 500) return giveUp(move, "unsent");
  report(move, "checking");
  const isKnown = !has("game") || (await lookAgain());
  if (sent !== move) return;
  giveUp(move, isKnown ? "unsent" : "unknown");
  if (!isKnown) findOut((unsure = move));
}

/** If it never arrived and the table is as it was, it is sent again. */
async function findOut(move) {
  await new Promise((resolve) => setTimeout(resolve, AGAIN_MS));
  const isKnown = unsure === move && navigator.onLine && (await lookAgain());
  if (unsure !== move) return;
  if (!isKnown) return findOut(move);
  unsure = null;
  if (choice.complaint === word("unknown")) onChange((choice.complaint = ""));
  const options = [...(byId("move")?.options ?? [])].map(({ value }) => value);
  if (move.ply === live().dataset.ply && options.includes(move.notation)) send(move.notation);
}

document.addEventListener("htmx:beforeRequest", ({ detail: { elt, xhr } }) => {
  if (!elt.matches("#plan-form, #planned")) return;
  clear();
  onChange();
  xhr.addEventListener("loadend", () => {
    if (!xhr.getResponseHeader("X-Fragment")) onChange((choice.complaint = word("unsent")));
  });
});

document.addEventListener("htmx:beforeRequest", (event) => {
  if (event.detail.elt.id !== "move-form") return;
  if (sent) return event.preventDefault();
  const notation = byId("move").value;
  const move = (sent = {
    ply: live().dataset.ply,
    notation,
    picked: [...choice.picked],
    status: "",
  });
  unsure = null;
  skip();
  offer(notation, cardsOf(notation, pickedCards()), targetsOf(notation));
  clear();
  onChange();
  setTimeout(() => move.status || report(move, "sending"), SLOW_MS);
  event.detail.xhr.addEventListener("loadend", ({ target }) => finish(move, target));
});
