// Turns taps on cards and targets into a move.

import { all, byId, has, isNumber, last, live, one, word } from "../dom.js";
import { cardsOf, isPlanning, labelOf, leadsOn, legal, suggestion, targetsOf } from "./legal.js";

export const choice = {
  picked: new Set(), // ids of cards in the hand, which outlive an update of the table
  queen: null, // a Potion's victim, while her bed is chosen
  unconfirmed: null,
  complaint: "",
};

export const pickedCards = () => [...choice.picked].map(byId);
const names = () =>
  pickedCards()
    .map(({ dataset }) => dataset.card)
    .sort((a, b) => a - b);
const discard = () => `discard ${names().join(" ")}`;
const phase = () => (isPlanning() ? "turn" : live().dataset.phase);

/** The move, or for a Potion the start of one, that tapping this would make. */
function moveAt({ id, dataset }) {
  const [card] = names();
  if (phase() === "wake") return `wake ${dataset.bed}`;
  // A power card is thrown away only by its button, so that no child loses a King by a slip.
  if (id === "discard-pile") return isNumber(card) ? discard() : null;
  if (id === "draw-pile") return card === "jester" ? card : null;
  if (dataset.bed)
    return choice.queen ? `potion ${choice.queen} ${dataset.bed}` : `${card} ${dataset.bed}`;
  return `${card} ${dataset.queen}`;
}

export function targets() {
  if (choice.unconfirmed) return [];
  const moves = legal();
  return all(".bed, .queen[id], .pile").filter((spot) =>
    spot.dataset.queen ? !choice.queen && leadsOn(moveAt(spot)) : moves.includes(moveAt(spot)),
  );
}

/** The move that each button would make now, by the button's id. */
export function offers() {
  if (choice.unconfirmed) return { "do-confirm": choice.unconfirmed, "do-cancel": "" };
  const play = names()[0] === "jester" ? "jester" : "";
  const moves = {
    "do-play": play,
    "do-discard": discard(),
    "do-block": "block",
    "do-allow": "allow",
  };
  return Object.fromEntries(Object.entries(moves).filter(([, move]) => legal().includes(move)));
}

const SUM = [" + ", (a, b) => a + b];
const PRODUCT = [" × ", (a, b) => a * b];

function sumSoFar(numbers) {
  if (numbers.length === 1) return word("single");
  const ways = has("products") ? [SUM, PRODUCT] : [SUM];
  const worked = (terms) =>
    ways.map(([sign, step]) => ({
      terms: terms.join(sign),
      total: terms.map(Number).reduce(step),
    }));
  const written = ({ terms, total }) => `${terms} = ${total}`;
  if (legal().includes(discard()))
    return `${written(worked(numbers.slice(0, -1)).find(({ total }) => total === Number(last(numbers))))} ✓`;
  const held = worked(numbers).filter(({ total }) => legal().includes(`${discard()} ${total}`));
  const [more, none] = has("products") ? ["more-products", "no-product"] : ["more", "no-sum"];
  const shown = (held.length ? held : worked(numbers)).map(written).join(", ");
  return `${shown}. ${word(held.length ? more : none)}`;
}

export function guidance() {
  const chosen = names();
  if (choice.complaint) return choice.complaint;
  if (choice.unconfirmed) return `${labelOf(choice.unconfirmed)}?`;
  if (!chosen.length || !legal().length || phase() !== "turn") return "";
  if (has("lesson") && chosen.length === 1) return "";
  const { why } = pickedCards()[0].dataset;
  if (why) return why;
  const step = isNumber(chosen[0]) ? sumSoFar(chosen) : word(choice.queen ? "vacant" : chosen[0]);
  return isPlanning() ? `${word("planning")} ${step}` : step;
}

function whyNot(spot) {
  const [card] = names();
  if (spot.dataset.queen && !card && (!legal().length || spot.closest(".bottom"))) return ""; // only a hello
  if (!legal().length) return word(one(".held") && !byId("controls") ? "wait" : "watching");
  if (has("lesson")) return word("lesson");
  if (spot.id === "discard-pile" && "do-discard" in offers()) return word("press-discard");
  if (phase() === "defend" || spot.matches(".pile")) return "";
  if (spot.dataset.queen) {
    if (phase() === "wake") return "";
    if (spot.closest(".bottom")) return word("own-queen");
    if ("protected" in spot.dataset) return word("protected");
    return word(card === "knight" ? "quarrel" : "needs-attack");
  }
  if (choice.queen) return word("full-bed");
  if (card === "potion") return "";
  if (spot.matches(".vacant")) return word("empty-bed");
  return word(leadsOn("king") ? "king-first" : "needs-king");
}

/** After an update: keep whatever of the choice still makes sense. */
export function restore() {
  for (const id of choice.picked) if (!byId(id)) choice.picked.delete(id);
  if (!leadsOn(`potion ${choice.queen}`)) choice.queen = null;
  if (!legal().includes(choice.unconfirmed)) choice.unconfirmed = null;
}

export function clear() {
  choice.picked.clear();
  choice.queen = choice.unconfirmed = null;
  choice.complaint = "";
}

/** Returns the move if it can go now. A player who wants to confirm is asked first. */
function made(move) {
  if (!has("confirms") || move === choice.unconfirmed) return move;
  choice.unconfirmed = move;
}

export function pickCard(card) {
  if (legal().length && phase() !== "turn") {
    if (card.matches(".playable")) return made("block");
    if (has("lesson")) choice.complaint = word("lesson");
    return;
  }
  choice.queen = choice.unconfirmed = null;
  if (choice.picked.delete(card.id)) return;
  if (has("lesson") && !card.matches(".playable")) return void (choice.complaint = word("lesson"));
  if (!isNumber(card.dataset.card) || !isNumber(names()[0])) choice.picked.clear();
  choice.picked.add(card.id);
}

function pickSpot(spot) {
  choice.unconfirmed = null;
  // A learner who goes straight for the right target meant its card too.
  if (has("lesson") && !choice.queen && targetsOf(suggestion())[0] === spot) {
    choice.picked = new Set(cardsOf(suggestion(), pickedCards()).map(({ id }) => id));
  }
  const move = moveAt(spot);
  if (legal().includes(move)) return made(move);
  if (spot.dataset.queen && leadsOn(move)) choice.queen = spot.dataset.queen;
  else choice.complaint = whyNot(spot);
}

/** Returns the move, if this tap completes one. */
export function pick(button) {
  choice.complaint = "";
  if (button.matches(".held")) return pickCard(button);
  if (button.matches(".bed, .queen, .pile")) return pickSpot(button);
  if (button.id === "do-cancel") return clear();
  const move = offers()[button.id];
  return move && made(move);
}

export const guard = () => (phase() === "defend" ? one(".held.playable") : null);
