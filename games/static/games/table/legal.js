// The legal moves are the plain form's options, or while waiting the plan's. Nothing here knows the rules.

import { all, byId, one, textOf } from "../dom.js";

const offered = () => all("#move option, #plans button");
export const isPlanning = () => byId("plans") !== null;
export const legal = () => offered().map((option) => option.value);
export const leadsOn = (start) =>
  legal().some((move) => move === start || move.startsWith(`${start} `));
export const labelOf = (move) => textOf(offered().find(({ value }) => value === move));
export const suggestion = () => one("[data-suggests]")?.dataset.suggests ?? "";

/** The cards in the hand that a move lays down. Of equal cards, those in `preferred` go first. */
export function cardsOf(move, preferred = []) {
  const [action, ...rest] = move.split(" ");
  if (action === "block") return all(".held.playable").slice(0, 1);
  const hand = [...new Set([...preferred, ...all(".held")])];
  const take = (name) => {
    const index = hand.findIndex((card) => card.dataset.card === name);
    return index < 0 ? [] : hand.splice(index, 1);
  };
  return (action === "discard" ? rest : [action]).flatMap(take);
}

/** What to tap for a move after its cards, in order. */
export function targetsOf(move) {
  const [action, ...rest] = move.split(" ");
  if (action === "discard" || !rest.length)
    return [byId(`do-${action === "jester" ? "play" : action}`)].filter(Boolean);
  return rest.map((name) => byId(`bed-${name}`) ?? byId(`queen-${name}`)).filter(Boolean);
}
