// Each kind of move, acted out from the old position to the new.

import { all, artOf, byId, isNumber, live, one } from "../dom.js";
import { bed, handOf, isOwn, paint, pile, seat, seats, throne } from "./board.js";
import {
  Ghost,
  STOPPED,
  arrive,
  hold,
  isStill,
  nextFrame,
  setTempo,
  token,
  unlessStopped,
} from "./motion.js";
import { sound } from "./sound.js";

const READABLE = 64; // the least width of a card that is being shown
const FAN_TILT = 4; // as in hand.css
let offered = []; // the reader's own cards, which set off before the server has answered
let attacker = null; // a Knight or a Potion that waits for its answer
let kept = null;
export const unseen = new Set(); // ids of cards in the hand whose drawing is yet to be shown

const faceAt = (number) => one(".art-face", seat(number)).parentElement;
const queenAt = (board, number, queen) => throne(number, board.queens[number].indexOf(queen));
const shown = (at, more) => ({ at, size: 1.35, least: READABLE, ...more });
const beside = (at) => ({ at, least: READABLE, right: -0.6, up: -0.35, turn: -10 });
const spread = (index, count) => shown(pile("discard"), { right: (index - (count - 1) / 2) * 0.8 });

export function veil() {
  for (const card of all(".held"))
    card.classList.toggle(
      "unseen",
      unseen.has(card.id) || offered.some(({ id }) => id === card.id),
    );
}

/** The first leg of the reader's move, which needs no word from the server. */
export function offer(move, cards, [target]) {
  const action = move.split(" ")[0];
  const spot = target && one(".card", target);
  setTempo(1);
  offered = cards.map((card) => ({
    id: card.id,
    ghost: new Ghost(card.dataset.card, { at: card }, artOf(card)),
  }));
  offered.forEach((offering, index) => {
    const pose = spot
      ? beside(spot)
      : action === "block"
        ? shown(faceAt(one(".bottom").id.slice(5)))
        : spread(index, cards.length);
    offering.arrived = offering.ghost
      .to(pose, 300)
      .catch((error) => error === STOPPED || Promise.reject(error));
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
  attacker = kept = null;
  unseen.clear();
  takeBack();
}

function repaint(board) {
  paint(board, true);
  return nextFrame();
}

function leaveHand(number, name) {
  const guard = isOwn(number) && kept?.name === name ? kept : null;
  if (guard) kept = null;
  return (
    guard ??
    new Ghost(name, { at: handOf(number) }, name === "king" ? `king-${(3 * number) % 8}` : name)
  );
}

/** Cards leave a hand for the poses that `poseOf` gives. */
async function play(board, { by, laid }, poseOf, travel = (ghost, pose) => ghost.to(pose, 380)) {
  const own = isOwn(by) ? offered.splice(0) : [];
  const ghosts = own.length
    ? own.map(({ ghost }) => ghost)
    : laid.map((name) => leaveHand(by, name));
  await nextFrame();
  board.cards[by] -= laid.length;
  await repaint(board);
  const journeys = own.length
    ? own.map(({ arrived }) => arrived)
    : ghosts.map((ghost, index) => travel(ghost, poseOf(index)));
  await unlessStopped(Promise.all(journeys));
  return ghosts;
}

async function layDown(board, ...ghosts) {
  await Promise.all(ghosts.map((ghost) => ghost.to({ at: pile("discard"), turn: 4 }, 260)));
  for (const ghost of ghosts) {
    board.discards += ghost.isCounted ? 0 : 1;
    board.top = [ghost.name, ghost.art];
  }
  await repaint(board);
  for (const ghost of ghosts) ghost.remove();
  await nextFrame();
}

/** A stand-in flies, and the real card keeps its place, so a tap always finds it there. */
async function joinHand(card, ghost, ms) {
  const hand = all(".held");
  const turn = FAN_TILT * (hand.indexOf(card) - (hand.length - 1) / 2);
  await ghost.to({ at: card, turn }, ms);
  unseen.delete(card.id);
  veil();
  ghost.remove();
}

const fromThePile = (card) => new Ghost(card.dataset.card, { at: pile("draw") }, artOf(card));
const unseenCards = () => [...unseen].map(byId).filter(Boolean);

export async function draw(board, { drawers }) {
  const coming = unseenCards();
  await Promise.all(
    drawers.map(async (number, index) => {
      const own = isOwn(number) && coming.shift();
      if (own) await joinHand(own, fromThePile(own), 340 + index * 70);
      else if (!isStill()) {
        const ghost = new Ghost("red-back", { at: pile("draw") });
        await ghost.to({ at: handOf(number) }, 300 + index * 70);
        ghost.remove();
      }
      board.cards[number]++;
      if (--board.draw < 0) [board.draw, board.discards, board.top] = [board.discards - 1, 0, null];
    }),
  );
}

async function discard(board, move) {
  sound("discard");
  const ghosts = await play(board, move, (index) => spread(index, move.laid.length));
  await hold(100 + 120 * ghosts.length);
  await layDown(board, ...ghosts);
}

async function enthrone(board, ghost, number, ms = 620) {
  await ghost.walk({ at: throne(number, board.queens[number].length) }, ms, 3);
  board.queens[number].push(ghost.name);
  await repaint(board);
  ghost.remove();
}

async function wake(board, move) {
  const spot = bed(move.bed);
  const kings = await play(board, move, () => beside(spot));
  const queen = new Ghost("green-back", { at: spot });
  await nextFrame();
  board.beds[move.bed - 1] = { isFull: false };
  await repaint(board);
  await queen.turnOver(move.queen, shown(spot, { size: 1.6 }));
  move.tell();
  sound(move.quarrel ? "quarrel" : "wake");
  await hold(420);
  await Promise.all([
    layDown(board, ...kings),
    move.quarrel ? quarrel(board, move, queen) : enthrone(board, queen, move.by),
  ]);
}

async function quarrel(board, move, queen) {
  const [spot, name] = [bed(move.bed), move.queen === "cat" ? "dog" : "cat"];
  const rival = new Ghost(name, { at: queenAt(board, move.by, name) ?? faceAt(move.by) });
  await rival.to(shown(spot, { right: -0.9 }), 300);
  await Promise.all([
    rival.shake(shown(spot, { right: -0.9 }), 600),
    queen.shake(shown(spot), 600),
  ]);
  rival.remove();
  await sleep(board, move, queen);
}

async function sleep(board, move, queen) {
  await queen.turnOver("green-back", { at: bed(move.bed) });
  board.beds[move.bed - 1] = { isFull: true, sleeper: move.isMarked ? move.queen : undefined };
  paint(board, true);
  queen.remove();
}

async function jester(board, move) {
  await layDown(board, ...(await play(board, move, () => spread(0, 1))));
  const card = new Ghost("red-back", { at: pile("draw") });
  board.draw--;
  await card.turnOver(move.shown, shown(pile("draw"), { size: 1.6 }));
  move.tell();
  if (!isNumber(move.shown)) {
    await hold(500);
    const own = isOwn(move.by) && unseenCards().find(({ dataset }) => dataset.card === move.shown);
    await (own ? joinHand(own, card, 320) : card.to({ at: handOf(move.by) }, 320));
    board.cards[move.by]++;
    return card.remove();
  }
  const [counter, first] = [token(), move.by + Number(live().dataset.firstCount)];
  for (let count = 1; count <= move.shown; count++) {
    if (!isStill()) sound("tap");
    await counter.hop(
      count,
      faceAt((first + count - 1) % seats().length),
      move.shown > 5 ? 190 : 280,
    );
  }
  await hold(450);
  counter.remove();
  await layDown(board, card);
}

async function attack(board, move, next) {
  sound("attack");
  const ride = (ghost, pose) =>
    move.action === "knight" ? ghost.walk(pose, 700, 4) : ghost.to(pose, 550);
  [attacker] = await play(board, move, () => beside(queenAt(board, move.other, move.queen)), ride);
  await hold(350);
  if (!next) await layDown(board, takeAttacker());
}

/** It is still in the air, unless the answer took a while. */
function takeAttacker(board, move) {
  let ghost = attacker;
  attacker = null;
  if (!ghost) {
    ghost = new Ghost(move.bed ? "potion" : "knight", beside(queenAt(board, move.by, move.queen)));
    ghost.isCounted = true;
  }
  return ghost;
}

async function block(board, move) {
  const [foe, spot] = [takeAttacker(board, move), queenAt(board, move.by, move.queen)];
  const [guard] = await play(board, move, () => shown(spot));
  sound("block");
  await Promise.all([
    guard.to(shown(spot, { size: 2, least: 1.5 * READABLE, turn: 8 }), 220),
    foe.shake({ ...beside(spot), right: -1.3 }, 420),
  ]);
  await hold(300);
  await layDown(board, foe);
  await layDown(board, guard);
}

async function allow(board, move) {
  const foe = takeAttacker(board, move);
  const queen = new Ghost(move.queen, { at: queenAt(board, move.by, move.queen) });
  board.queens[move.by] = board.queens[move.by].filter((name) => name !== move.queen);
  paint(board, true);
  sound(move.bed ? "sleep" : "wake");
  if (move.bed) {
    await Promise.all([queen.to(shown(bed(move.bed)), 650), layDown(board, foe)]);
    await hold(250);
    return sleep(board, move, queen);
  }
  const home = throne(move.other, board.queens[move.other].length);
  await Promise.all([enthrone(board, queen, move.other, 800), foe.walk(beside(home), 800, 4)]);
  await hold(120);
  await layDown(board, foe);
}

async function deal() {
  sound("discard");
  const delayOf = (card) => 420 + 110 * [...card.parentElement.children].indexOf(card);
  const hand = all(".held");
  for (const { id } of hand) unseen.add(id);
  veil();
  await Promise.all([
    ...all(".bed .card").map((card, index) => arrive(card, pile("draw"), 380, index * 35)),
    ...all(".backs i").map((card) => arrive(card, pile("draw"), 360, delayOf(card))),
    ...hand.map(async (card) => {
      if (!isStill()) await hold(delayOf(card));
      await joinHand(card, fromThePile(card), 360);
    }),
    isStill() && hold(0),
  ]);
}

// A line with no move tells of someone leaving.
export const SCENES = {
  deal,
  discard,
  king: wake,
  wake,
  jester,
  knight: attack,
  potion: attack,
  block,
  allow,
  "": () => hold(900),
};
