// Each kind of move, acted out from the old position to the new.

import { all, isNumber, last, live, one } from "../dom.js";
import { allow, attack, block } from "./attacks.js";
import { bed, faceAt, handOf, isOwn, pile, queenAt, seats } from "./board.js";
import * as cards from "./cards.js";
import { beside, draw, layDown, play, spread, star } from "./cards.js";
import { Ghost, token } from "./ghost.js";
import { arrive, centreOf, gesture, hold, isStill, nextFrame } from "./motion.js";
import { sound } from "./sound.js";
import { ACT_MS, burst, perform, snore } from "./wakings.js";

const BOUNCE = ["scale(1.2)"];
// What flies out from between the Cat and the Dog, and where to.
const SCUFFLE = [
  ["dust", 0.16, 0.6, 1.7, 60],
  ["dust", 0.96, 0.6, 1.7, -60],
  ["dust", 0.56, 0.42, 2.1, 90],
  ["wool", 0.2, -0.92, 1, 200],
  ["bone", 0.95, -0.92, 1.3, 200],
];
const above = ({ place }) => ({ x: place.x, y: place.y - place.scale * 84 - 20 });

async function addUp(ghosts) {
  const [terms, total] = [ghosts.slice(0, -1), last(ghosts)];
  const isSum = terms.reduce((sum, { name }) => sum + Number(name), 0) === Number(total.name);
  const counter = token();
  let soFar = isSum ? 0 : 1;
  for (const [index, term] of terms.entries()) {
    soFar = isSum ? soFar + Number(term.name) : soFar * term.name;
    if (index) term.sign(isSum ? "+" : "×");
    if (!isStill()) sound("count", soFar);
    term.act(BOUNCE, 220);
    await counter.hop(soFar, above(term), 220);
  }
  total.sign("=");
  await counter.hop(soFar, above(total), 160);
  sound("sum");
  total.act(BOUNCE, 300);
  burst(total, "star", 5, 400);
  await hold(330, 1500);
  counter.remove();
}

async function match([left, right]) {
  sound("pair");
  right.sign("=");
  left.act(["translateX(10%) rotate(10deg)"], 320);
  right.act(["translateX(-10%) rotate(-10deg)"], 320);
  right.prop(
    "star",
    [
      [-0.6, -0.3, 0],
      [-0.6, -0.85, 1.1, 72],
    ],
    { ms: 420 },
  );
  await hold(400, 1100);
}

async function discard(board, move) {
  sound("discard");
  const ghosts = await play(board, move, (index) => spread(index, move.laid.length));
  await (ghosts.length > 2 ? addUp(ghosts) : ghosts.length > 1 ? match(ghosts) : hold(220, 800));
  await Promise.all([layDown(board, ...ghosts), draw(board, move)]);
}

async function wake(board, move) {
  const spot = bed(move.bed);
  if (move.laid.length) sound("king");
  const kings = move.laid.length ? await play(board, move, () => beside(spot)) : [];
  const queen = new Ghost("green-back", { at: spot });
  board.beds[move.bed - 1] = { isFull: false };
  await cards.repaint(board);
  await queen.turnOver(move.queen, star(spot), 200, "asleep");
  move.tell();
  snore(queen, 240);
  await Promise.all([hold(240, 550), isStill() || layDown(board, ...kings.splice(0))]);
  queen.feel("peeking");
  queen.act(["rotate(-5deg)", "rotate(4deg)"], 170);
  await hold(170);
  await (move.quarrel ? quarrel(board, move, queen) : rise(board, move, queen));
  if (kings.length) await layDown(board, ...kings);
}

async function rise(board, move, queen) {
  perform(queen);
  await hold(ACT_MS - 60, 1100);
  const walk = queen.walk({ at: cards.nextThrone(board, move.by) }, 300, 2);
  await Promise.all([walk, draw(board, move)]);
  cards.enthrone(board, queen, move.by);
}

async function quarrel(board, move, queen) {
  const name = move.queen === "cat" ? "dog" : "cat";
  const rival = new Ghost(name, { at: queenAt(board, move.by, name) ?? faceAt(move.by) });
  const middle = one(".beds");
  sound("quarrel");
  queen.feel("startled");
  rival.feel("cross");
  await Promise.all([
    rival.to(star(middle, { right: -0.56, room: 0 }), 170),
    queen.to(star(middle, { right: 0.56, room: 0 }), 170),
  ]);
  queen.feel("cross");
  const lunges = (way) =>
    [10, -4, 12, -4, 10].map((by) => `translateX(${way * by}%) rotate(${way * by}deg)`);
  rival.act(lunges(1), 500);
  queen.act(lunges(-1), 500);
  SCUFFLE.forEach(([prop, ...end], i) =>
    rival.prop(prop, [[0.56, 0.3, 0.3], end], { ms: 380, delay: i * 30, stays: true }),
  );
  await hold(500, 1100);
  rival.tidy();
  const home = rival.to({ at: queenAt(board, move.by, name) ?? faceAt(move.by) }, 240);
  await Promise.all([home, cards.putToBed(board, move, queen), draw(board, move)]);
  rival.remove();
}

async function countRound(move, jester) {
  const [counter, first] = [token(), move.by + Number(live().dataset.firstCount)];
  const ms = Math.min(240, 1000 / move.shown);
  for (let count = 1; count <= move.shown; count++) {
    const face = faceAt((first + count - 1) % seats().length);
    const { x, y, width } = centreOf(face);
    await counter.hop(count, { x: x + Math.min(width, 60) / 2, y: y + 6 }, ms);
    if (!isStill() || count === Number(move.shown)) sound("count", count);
    gesture(face, BOUNCE, 200);
    jester.act([`rotate(${count % 2 ? -12 : 12}deg)`], ms);
  }
  await hold(200, 1400);
  counter.remove();
}

async function jester(board, move) {
  sound("jester");
  const [fool] = await play(board, move);
  const card = new Ghost("red-back", { at: pile("draw") });
  board.draw--;
  fool.act(["rotate(360deg)"], 320);
  await Promise.all([fool.to(spread(0, 2), 300), card.turnOver(move.shown, spread(1, 2), 300)]);
  move.tell();
  if (isNumber(move.shown)) {
    await countRound(move, fool);
    return layDown(board, fool, card);
  }
  burst(card, "star", 5, 600);
  fool.act(["translateY(-14%)", "none", "translateY(-14%)"], 600);
  await hold(600, 1300);
  const own =
    isOwn(move.by) && cards.unseenCards().find(({ dataset }) => dataset.card === move.shown);
  await Promise.all([
    layDown(board, fool),
    own ? cards.joinHand(own, card, 280) : card.to({ at: handOf(move.by) }, 280),
  ]);
  board.cards[move.by]++;
  card.remove();
}

async function deal() {
  sound("deal");
  const delayOf = (card) => 420 + 110 * [...card.parentElement.children].indexOf(card);
  const hand = all(".held");
  for (const { id } of hand) cards.unseen.add(id);
  cards.veil();
  await Promise.all([
    ...all(".bed .card").map((card, index) => arrive(card, pile("draw"), 380, index * 35)),
    ...all(".backs i").map((card) => arrive(card, pile("draw"), 360, delayOf(card))),
    ...hand.map(async (card) => {
      await hold(delayOf(card));
      await cards.joinHand(card, cards.fromThePile(card), 360);
    }),
    hold(0, 800),
  ]);
  await nextFrame();
}

// Each scene, with about how long it takes. A line with no move tells of someone leaving.
export const SCENES = {
  deal: [deal, 1300],
  discard: [discard, 1800],
  king: [wake, 1850],
  wake: [wake, 1600],
  jester: [jester, 1500],
  knight: [attack, 600],
  potion: [attack, 600],
  block: [block, 1250],
  allow: [allow, 1250],
  "": [() => hold(1200, 1700), 1200],
};
