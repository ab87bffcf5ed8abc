// How cards leave a hand, reach a pile or a throne, and are drawn. Every scene is made of these.

import { all, artOf, byId, one } from "../dom.js";
import { bed, faceAt, handOf, isOwn, paint, pile, throne } from "./board.js";
import { Ghost } from "./ghost.js";
import { ignoreStop, isStill, nextFrame, setPace, unlessStopped } from "./motion.js";

const FAN_TILT = 4; // as in hand.css
let offered = []; // the reader's own cards, which set off before the server has answered
let kept = null;
export const unseen = new Set(); // ids of cards in the hand whose drawing is yet to be shown

/** Poses. A card that is `shown` can be read, and a `star` has the room to act. */
export const shown = (at, more) => ({ at, size: 1.35, least: 64, ...more });
export const beside = (at) => ({ at, least: 64, right: -0.6, up: -0.35, turn: -10 });
export function star(at, more) {
  const width = Math.min(innerWidth / 3.3, innerHeight / 3.6, 170);
  return { at, least: width, most: width, room: 0.5, ...more };
}
export function spread(index, count) {
  const width = Math.min(innerWidth / (count * 1.25), innerHeight / 5, 110);
  const right = (index - (count - 1) / 2) * 1.22;
  return { at: one(".beds"), least: width, most: width, right };
}

export function veil() {
  for (const card of all(".held"))
    card.classList.toggle(
      "unseen",
      unseen.has(card.id) || offered.some(({ id }) => id === card.id),
    );
}

/** The first leg of the reader's move, which needs no word from the server. */
export function offer(move, cards, [target]) {
  const spot = target && one(".card", target);
  const own = one(".seat").id.slice(5);
  setPace();
  offered = cards.map((card) => ({
    id: card.id,
    ghost: new Ghost(card.dataset.card, { at: card }, artOf(card)),
  }));
  offered.forEach((offering, index) => {
    const pose =
      move.startsWith("knight") || move === "block"
        ? shown(faceAt(own), { up: 0.6 })
        : spot
          ? beside(spot)
          : spread(index, cards.length);
    offering.arrived = offering.ghost.to(pose, 240).catch(ignoreStop);
  });
  if (!cards.length && spot) spot.style.transform = "scale(1.14)";
  veil();
}

export function takeBack() {
  for (const { ghost } of offered) ghost.remove();
  for (const spot of all(".bed .card")) spot.removeAttribute("style");
  offered = [];
  veil();
}

/** The update has taken the offered cards from the hand, and their ids may be those of new cards. */
export function forgetOfferedIds() {
  for (const offering of offered) offering.id = null;
}

/** A standing order has played this guard, but it stays in sight until its moment comes. */
export function keepInHand(name, gap) {
  if (!offered.some(({ ghost }) => ghost.name === name)) kept ??= new Ghost(name, { at: gap });
}

export function reset() {
  kept?.remove();
  kept = null;
  unseen.clear();
  takeBack();
}

export function repaint(board) {
  paint(board, true);
  return nextFrame();
}

function leaveHand({ by, king }, name) {
  const guard = isOwn(by) && kept?.name === name ? kept : null;
  if (guard) kept = null;
  return guard ?? new Ghost(name, { at: handOf(by) }, name === "king" ? king : name);
}

/** The move's cards leave the hand. Those of another player then fly to the poses of `poseOf`. */
export async function play(board, move, poseOf) {
  const own = isOwn(move.by) ? offered.splice(0) : [];
  const ghosts = own.length
    ? own.map(({ ghost }) => ghost)
    : move.laid.map((name) => leaveHand(move, name));
  const journeys = own.length
    ? own.map(({ arrived }) => arrived)
    : ghosts.map((ghost, index) => poseOf && ghost.to(poseOf(index), 240).catch(ignoreStop));
  board.cards[move.by] -= move.laid.length;
  await nextFrame();
  await repaint(board);
  await unlessStopped(Promise.all(journeys));
  return ghosts;
}

export async function layDown(board, ...ghosts) {
  for (const ghost of ghosts) ghost.tidy();
  await Promise.all(ghosts.map((ghost) => ghost.to({ at: pile("discard"), turn: 4 }, 220)));
  for (const ghost of ghosts) {
    board.discards += ghost.isCounted ? 0 : 1;
    board.top = [ghost.name, ghost.art];
  }
  paint(board, true);
  for (const ghost of ghosts) ghost.remove();
}

export const nextThrone = (board, number) => throne(number, board.queens[number].length);

export function enthrone(board, queen, number) {
  board.queens[number].push(queen.name);
  paint(board, true);
  queen.remove();
}

export async function putToBed(board, move, queen) {
  await queen.turnOver("green-back", { at: bed(move.bed) }, 260);
  board.beds[move.bed - 1] = { isFull: true, sleeper: move.isMarked ? move.queen : undefined };
  paint(board, true);
  queen.remove();
}

/** A stand-in flies, and the real card keeps its place, so a tap always finds it there. */
export async function joinHand(card, ghost, ms) {
  const hand = all(".held");
  const turn = FAN_TILT * (hand.indexOf(card) - (hand.length - 1) / 2);
  await ghost.to({ at: card, turn }, ms);
  unseen.delete(card.id);
  veil();
  ghost.remove();
}

export const fromThePile = (card) =>
  new Ghost(card.dataset.card, { at: pile("draw") }, artOf(card));
export const unseenCards = () => [...unseen].map(byId).filter(Boolean);

export async function draw(board, { drawers }) {
  await nextFrame();
  const coming = unseenCards();
  await Promise.all(
    drawers.map(async (number, index) => {
      const own = isOwn(number) && coming.shift();
      if (own) await joinHand(own, fromThePile(own), 260 + index * 30);
      else if (!isStill()) {
        const ghost = new Ghost("red-back", { at: pile("draw") });
        await ghost.to({ at: handOf(number) }, 260 + index * 30);
        ghost.remove();
      }
      board.cards[number]++;
      if (--board.draw < 0) [board.draw, board.discards, board.top] = [board.discards - 1, 0, null];
    }),
  );
}
