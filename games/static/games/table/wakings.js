// What each queen does when she wakes, or is tapped. Paths are as in `Ghost.prop`.

import { sound } from "./sound.js";

export const ACT_MS = 700;
const turns = (...degrees) => degrees.map((degree) => `rotate(${degree}deg)`);
const jumps = (...heights) => heights.map((height) => `translateY(${-height}%)`);
const sizes = (...factors) => factors.map((factor) => `scale(${factor})`);
const round = (degrees, radius) => {
  const angle = (degrees * Math.PI) / 180;
  return [radius * Math.sin(angle), -1.25 * radius * Math.cos(angle)];
};
const side = (index) => (index % 2 ? 1 : -1);

// She makes her `moves`, while `count` props set off along their `path`, `gap` milliseconds apart.
const ACTS = {
  // Roses bloom all round her.
  rose: {
    prop: "rose",
    count: 6,
    gap: 50,
    moves: turns(-6, 6),
    path: (i) =>
      [
        [0.5, 0],
        [0.68, 1.2, 90],
        [0.68, 1, 120],
      ].map(([out, ...rest]) => [...round(i * 60 + 30, out), ...rest]),
  },
  // Her candles light, one by one.
  cake: {
    prop: "flame",
    count: 3,
    gap: 120,
    moves: sizes("1.1, 0.9", "0.95, 1.05"),
    path: (i) => [0, 1.1, 0.8, 1].map((size, step) => [(i - 1) * 0.26, step ? -0.82 : -0.6, size]),
  },
  rainbow: {
    prop: "rainbow",
    behind: true,
    moves: jumps(6, 8),
    path: () => [
      [0, 0, 1],
      [0, -0.3, 6],
      [0, -0.3, 5.6],
    ],
  },
  // A cartwheel among bubbles.
  starfish: {
    prop: "bubble",
    count: 5,
    gap: 40,
    moves: turns(-15, 360),
    path: (i) => [
      [side(i) * 0.5, 0.6, 0.2],
      [side(i) * 0.75, 0.3 - i * 0.1, 0.5],
      [side(i) * 0.6, 0.1 - i * 0.22, 0.5 + i * 0.1],
    ],
  },
  // She rocks, and the stars come up.
  moon: {
    prop: "star",
    count: 4,
    gap: 30,
    moves: turns(-14, 14, -8),
    path: (i) =>
      [-90, -60, -30, 0].map((way) => [...round(i * 44 - 66 + way, 0.76), 0.9 + way / 150, way]),
  },
  // She stretches towards the rising sun.
  sunflower: {
    prop: "sun",
    behind: true,
    moves: sizes("0.94, 1.12", "0.94, 1.12"),
    path: () => [
      [0, 0, 1],
      [0.3, -0.6, 2],
      [0.52, -0.76, 2.3, 20],
    ],
  },
  ladybug: {
    prop: "ladybug",
    count: 3,
    gap: 90,
    moves: turns(4, -4, 4, -4),
    path: (i) => [
      [0, 0.4, 0.2, -90],
      [-0.7, 0.3, 0.7, -30],
      [-0.7, -0.4, 0.8, 20],
      [...round((i - 1) * 45, 0.74), 0.8, 70],
    ],
  },
  peacock: {
    prop: "feather",
    count: 7,
    behind: true,
    moves: sizes(1.08, 1.08),
    path: (i) =>
      [0, 0.72, 0.72].map((out) => [...round((i - 3) * 27, out), out ? 2.1 : 1, (i - 3) * 27]),
  },
  // She pounces on a ball of wool.
  cat: {
    prop: "wool",
    moves: [
      "translate(-6%, 6%) scale(1.05, 0.9)",
      "translate(12%, -18%) rotate(14deg)",
      "translateX(20%)",
    ],
    path: () => [
      [-0.95, 0.55, 1.1],
      [-0.2, 0.55, 1.1, 220],
      [0.3, 0.2, 1.1, 400],
      [0.8, 0.55, 1.1, 560],
    ],
  },
  // She catches a bone.
  dog: {
    prop: "bone",
    stays: true,
    moves: [...jumps(0, 16, 0), ...turns(7, -7)],
    path: () => [
      [0.95, 0.3, 1.2],
      [0.6, -0.8, 1.4, -160],
      [0.1, -0.6, 1.4, -300],
      [0, 0.04, 1.4, -360],
    ],
  },
  // Pancakes flip onto her head.
  pancake: {
    prop: "pancake",
    count: 3,
    gap: 130,
    stays: true,
    moves: turns(8, -5, 8, -5),
    path: (i) => [
      [0.7, 0.2, 1.3],
      [0.4, -1.05, 1.5, -180],
      [0, -0.72 - i * 0.11, 1.6, -360],
    ],
  },
  heart: {
    prop: "heart",
    count: 5,
    gap: 45,
    moves: sizes(1.14, 1, 1.14, 1),
    path: (i) =>
      [0, 0.55, 0.78].map((out) => [...round((i - 2) * 42, out), out * 1.2, (i - 2) * 14]),
  },
  // Scoops pile up, and she shivers.
  icecream: {
    prop: "scoop",
    count: 3,
    gap: 130,
    stays: true,
    moves: [3, -3, 3, -3, 3, -3].map((x) => `translateX(${x}%)`),
    path: (i) => [-1.5, -0.66 - i * 0.18, -0.72 - i * 0.18].map((y) => [0, y, 1.3 - i * 0.2]),
  },
  butterfly: {
    prop: "wing",
    count: 2,
    behind: true,
    moves: jumps(8, 4, 14, 10),
    path: (i) =>
      [0.2, 0.72, 0.42, 0.76, 0.45, 0.76].map((out) => [
        side(i) * out,
        -0.1,
        `${-side(i) * out * 3}, 2.8`,
      ]),
  },
  // She juggles.
  strawberry: {
    prop: "berry",
    count: 3,
    gap: 110,
    moves: turns(-5, 5, -5, 5),
    path: (i) => [
      [-0.6, 0.4, 0.9],
      [-0.55, -0.6, 0.9, 90],
      [0, -0.95, 0.9, 180],
      [...round((1 - i) * 48, 0.76), 0.9, 360],
    ],
  },
  // Books fly off like birds.
  book: {
    prop: "book",
    count: 3,
    gap: 70,
    moves: sizes("1, 0.94", 1, "1, 0.94"),
    path: (i) =>
      [0, 1, 2, 3, 4].map((beat) => [
        ...round((i - 1) * 45, beat * 0.19),
        `1.1, ${beat % 2 ? 0.4 : 1.1}`,
        (i - 1) * 18,
      ]),
  },
};

export function perform(queen) {
  const { prop, count = 1, gap = 0, moves, path, ...options } = ACTS[queen.name];
  sound(queen.name);
  queen.feel("glad");
  queen.act(moves, ACT_MS);
  const ms = ACT_MS + (options.stays ? -100 : 200) - gap * (count - 1);
  for (let i = 0; i < count; i++) queen.prop(prop, path(i), { ...options, ms, delay: gap * i });
}

export function snore(queen, ms) {
  for (const i of [0, 1]) {
    const end = [0.42 + i * 0.22, -0.5 - i * 0.26, 0.55 + i * 0.25, 12];
    queen.prop("z", [[0.15, -0.15, 0.2], end], { ms: ms * 0.7, delay: i * ms * 0.3, stays: true });
  }
}

/** Things fly out from a card's middle. */
export function burst(ghost, prop, count, ms) {
  for (let i = 0; i < count; i++)
    ghost.prop(
      prop,
      [
        [0, 0, 0.3],
        [...round((360 * i + 180) / count, 0.72), 0.9, 90],
      ],
      { ms },
    );
}
