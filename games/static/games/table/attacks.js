// The Knight and the Potion, and what answers them.

import { one } from "../dom.js";
import { bed, paint, queenAt } from "./board.js";
import { draw, enthrone, layDown, nextThrone, play, putToBed, shown, star } from "./cards.js";
import { Ghost } from "./ghost.js";
import { hold } from "./motion.js";
import { sound } from "./sound.js";
import { burst, snore } from "./wakings.js";

let waiting = null; // the attacker and his queen, while their answer is next in the show

/** The middle of the table, where there is room for three whichever seat is attacked. */
function onStage(right, more) {
  const pose = star(one(".beds"), { right, room: 0, ...more });
  return { ...pose, least: pose.least * 0.82, most: pose.most * 0.82 };
}
const QUEEN = 0.62;
const FOE = -0.62;

function mount(knight, pose) {
  const way = knight.isLeftOf(pose) ? 1 : -1;
  knight.tidy();
  knight.prop("horse", [[0.06 * way, 0.62, `${4.2 * way}, 4.2`]]);
}

function threaten(foe, name, pose) {
  const queen = new Ghost(name, pose);
  queen.feel("startled");
  foe.element.before(queen.element);
  return queen;
}

export async function attack(board, move, next) {
  sound(move.action);
  const [foe] = await play(board, move);
  const queen = threaten(foe, move.queen, { at: queenAt(board, move.other, move.queen) });
  const [isKnight, pose] = [move.action === "knight", onStage(FOE)];
  if (isKnight) mount(foe, pose);
  await Promise.all([
    isKnight ? foe.walk(pose, 440, 3) : foe.to({ ...pose, turn: 12 }, 400),
    queen.to(onStage(QUEEN), 340),
  ]);
  if (isKnight) mount(foe, onStage(QUEEN));
  await hold(next ? 100 : 700, next ? 600 : 1400);
  if (next) return void (waiting = [foe, queen]);
  await Promise.all([layDown(board, foe), sendHome(board, queen, move.other)]);
}

async function sendHome(board, queen, number) {
  await queen.to({ at: queenAt(board, number, queen.name) }, 240);
  queen.remove();
}

/** They are still on the stage, unless the answer took a while or the show was skipped. */
function takeTheStage(move) {
  const pair = waiting;
  waiting = null;
  if (pair?.[0].element.isConnected) return pair;
  const isKnight = move.action === "block" ? move.shown === "dragon" : !move.bed;
  const foe = new Ghost(isKnight ? "knight" : "potion", onStage(FOE));
  foe.isCounted = true;
  if (isKnight) mount(foe, onStage(QUEEN));
  return [foe, threaten(foe, move.queen, onStage(QUEEN))];
}

async function breatheFire(dragon, knight) {
  dragon.act(
    ["scale(1.12) rotate(6deg)", "scale(1.1) rotate(-10deg)", "scale(1.1) rotate(-10deg)"],
    600,
  );
  for (let i = 0; i < 6; i++) {
    const end = [-1.45 + i * 0.19, (i % 2 ? 0.2 : -0.24) * (1 - i / 7), 2.9 - i * 0.34, -90];
    dragon.prop("flame", [[-0.1, -0.02, 0.3, -90], end], {
      ms: 380,
      delay: 40 + i * 35,
      stays: true,
    });
  }
  await hold(240);
  knight.act(
    [-14, 8, -16, 8, -14].map((turn) => `translateX(-12%) rotate(${turn}deg)`),
    400,
  );
  await hold(400, 1200);
}

async function burstTheSpell(wand, potion) {
  wand.act(["rotate(18deg)", "rotate(-24deg)", "rotate(-18deg)"], 420);
  for (let i = 0; i < 3; i++) {
    const path = [
      [0, -0.35, 0.4],
      [-0.5, -0.75, 1, 90],
      [-0.9 + i * 0.3, -0.3 - i * 0.2, 1.1, 180],
    ];
    wand.prop("glint", path, { ms: 300, delay: i * 40 });
  }
  potion.act(["scale(1.05)", "scale(1.3)"], 420);
  await hold(280);
  potion.card.classList.add("burst");
  burst(potion, "drop", 5, 420);
  potion.prop(
    "dust",
    [
      [0, 0, 1],
      [0, 0, 3.2, 40],
    ],
    { ms: 420 },
  );
  await hold(360, 1200);
  potion.card.classList.remove("burst");
}

export async function block(board, move) {
  const [foe, queen] = takeTheStage(move);
  const [guard] = await play(board, move);
  sound(guard.name);
  foe.element.after(guard.element);
  await Promise.all([
    guard.to(onStage(QUEEN + 0.1), 220),
    queen.to(onStage(QUEEN + 0.75, { up: 0.75, turn: 12 }), 220),
    foe.to(onStage(FOE - 0.3), 220),
  ]);
  queen.feel("glad");
  await (guard.name === "dragon" ? breatheFire : burstTheSpell)(guard, foe);
  await Promise.all([
    layDown(board, foe, guard),
    sendHome(board, queen, move.by),
    draw(board, move),
  ]);
}

async function lull(board, move, potion, queen) {
  sound("yawn");
  for (let i = 0; i < 3; i++)
    potion.prop(
      "drop",
      [
        [0, -0.6, 0.3],
        [0.1, -0.9, 0.7, -100],
        [0.4, -1.35 + i * 0.2, 0.7, -100],
      ],
      { ms: 300, delay: 100 + i * 50 },
    );
  await potion.to(onStage(FOE - 0.05, { up: 0.85, turn: 100 }), 240);
  queen.feel("yawning");
  queen.act(["scale(0.96, 1.12) rotate(4deg)", "scale(0.96, 1.12) rotate(6deg)"], 420);
  await hold(400, 650);
  queen.feel("asleep");
  snore(queen, 260);
  await Promise.all([layDown(board, potion), queen.to(shown(bed(move.bed), { turn: -8 }), 300)]);
  await hold(0, 550);
  await Promise.all([putToBed(board, move, queen), draw(board, move)]);
}

async function rideOff(board, move, knight, queen) {
  const throne = nextThrone(board, move.other);
  const home = shown(throne, { room: 0.5 });
  const way = knight.isLeftOf(home) ? 1 : -1;
  const pillion = (pose) => ({
    ...pose,
    right: (pose.right ?? 0) - way * 0.72,
    up: 0.3,
    turn: -way * 12,
  });
  sound("ride");
  mount(knight, home);
  await queen.walk(pillion(onStage(FOE)), 260, 1);
  queen.feel("glad");
  knight.prop(
    "dust",
    [
      [0, 0.9, 0.4],
      [-way * 0.9, 0.95, 1.3],
    ],
    { ms: 500, behind: true },
  );
  await hold(0, 600);
  await Promise.all([knight.walk(home, 660, 4), queen.walk(pillion(home), 660, 4)]);
  await hold(0, 600);
  await Promise.all([queen.to({ at: throne }, 220), layDown(board, knight), draw(board, move)]);
  enthrone(board, queen, move.other);
}

export async function allow(board, move) {
  const [foe, queen] = takeTheStage(move);
  board.queens[move.by] = board.queens[move.by].filter((name) => name !== move.queen);
  paint(board, true);
  await (move.bed ? lull : rideOff)(board, move, foe, queen);
}
