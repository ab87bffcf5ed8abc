// Shows what is picked, what can be tapped, and what a hint or the pointing finger means.

import { all, byId, drawing, has, isNumber, live, make, one } from "../dom.js";
import { cardsOf, legal, suggestion, targetsOf } from "./legal.js";
import { choice, offers, pickedCards, targets } from "./picking.js";
import { isReading } from "./voice.js";

export const isExplaining = () => byId("explain").getAttribute("aria-pressed") === "true";

/** A child with no hint is pointed to a power card, or else to the longest discard. */
function simplestMove() {
  const [first] = pickedCards().map(({ dataset }) => dataset.card);
  const fits = (move) => pickedCards().every((card) => cardsOf(move, pickedCards()).includes(card));
  const moves = legal().filter((move) => !choice.queen || move.includes(` ${choice.queen} `));
  const plays = moves.filter((move) => !move.startsWith("discard"));
  const discards = moves
    .filter((move) => /^discard \d/.test(move))
    .sort((a, b) => b.split(" ").length - a.split(" ").length);
  const likely = first && !isNumber(first) ? plays : [...plays, ...discards];
  return likely.find(fits) ?? plays[0] ?? discards[0] ?? moves[0] ?? "";
}

function nextTap() {
  if (choice.unconfirmed) return byId("do-confirm");
  const advised = cardsOf(suggestion(), pickedCards());
  const follows =
    suggestion() && (has("lesson") || pickedCards().every((card) => advised.includes(card)));
  const move = follows ? suggestion() : simplestMove();
  const unpicked = cardsOf(move, pickedCards()).find((card) => !choice.picked.has(card.id));
  return (move !== "block" && unpicked) || targetsOf(move)[choice.queen ? 1 : 0];
}

function markAdvice(isBusy) {
  for (const mark of all(".advised, .finger")) mark.remove();
  const move = isBusy ? "" : suggestion();
  const cards = cardsOf(move, pickedCards());
  for (const card of all(".held")) card.classList.toggle("suggested", cards.includes(card));
  for (const thing of move && !has("lesson") ? [...cards, ...targetsOf(move)] : []) {
    thing.append(make("span", "advised", drawing("icon-bulb", "icon")));
  }
  const wouldSpoil = has("puzzle") && !move;
  if (!isBusy && !wouldSpoil && byId("move") && (isReading() || has("lesson"))) {
    nextTap()?.append(drawing("pointer", "trophy", "finger"));
  }
}

function markPlan() {
  const move = choice.picked.size ? "" : (byId("planned")?.dataset.planned ?? "");
  const parts = [...cardsOf(move), ...targetsOf(move)];
  for (const thing of all(".held, .bed, .queen[id]"))
    thing.classList.toggle("in-plan", parts.includes(thing));
}

export function mark({ isSending }) {
  const isBusy = isSending || isExplaining();
  const [lit, offered] = isBusy ? [[], {}] : [targets(), offers()];
  for (const card of all(".held")) card.setAttribute("aria-pressed", choice.picked.has(card.id));
  for (const spot of all(".bed, .queen[id], .pile")) {
    spot.classList.toggle("target", lit.includes(spot));
    spot.classList.toggle("chosen", spot.dataset.queen === choice.queen);
    spot.tabIndex = isExplaining() || (lit.includes(spot) && !spot.matches(".pile")) ? 0 : -1;
  }
  for (const button of all("#actions > button")) button.hidden = !(button.id in offered);
  byId("do-discard")?.classList.toggle("quiet", !isNumber(pickedCards()[0]?.dataset.card));
  byId("do-allow")?.classList.toggle("quiet", "do-block" in offered);
  live().classList.toggle("picking", Object.keys(offered).length > 0);
  live().classList.toggle("sending", isSending);
  markAdvice(isBusy);
  markPlan();
}

const SMALLEST_TARGET = 43.5;

/** Queens too close to tap open a sheet instead. */
export function markCrowding() {
  const isCrowded = (seat) =>
    all(".queen[id]", seat).some((queen) => queen.offsetWidth < SMALLEST_TARGET);
  const crowded = one("#felt")?.offsetWidth ? all(".seat").filter(isCrowded) : [];
  for (const seat of all(".seat")) seat.classList.toggle("crowded", crowded.includes(seat));
}
