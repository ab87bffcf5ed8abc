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

// Her prop, how many, the path of each, how she moves, and when each sets off.
// prettier-ignore
const ACTS = {
  rose: ["rose", 6, (i) => [[...round(i * 60 + 30, 0.5), 0], [...round(i * 60 + 30, 0.68), 1.2, 90], [...round(i * 60 + 30, 0.68), 1, 120]], turns(-6, 6), { gap: 50 }],
  cake: ["flame", 3, (i) => [[(i - 1) * 0.26, -0.6, 0], [(i - 1) * 0.26, -0.82, 1.1, -12], [(i - 1) * 0.26, -0.8, 0.8, 12], [(i - 1) * 0.26, -0.82, 1]], sizes("1.1, 0.9", "0.95, 1.05"), { gap: 120 }],
  rainbow: ["rainbow", 1, () => [[0, 0, 1], [0, -0.3, 6], [0, -0.3, 5.6]], jumps(6, 8), { behind: true }],
  starfish: ["bubble", 5, (i) => [[side(i) * 0.5, 0.6, 0.2], [side(i) * 0.75, 0.3 - i * 0.1, 0.5], [side(i) * 0.6, 0.1 - i * 0.22, 0.5 + i * 0.1]], turns(-15, 360), { gap: 40 }],
  moon: ["star", 4, (i) => [-90, -60, -30, 0].map((way) => [...round(i * 44 - 66 + way, 0.76), 0.9 + way / 150, way]), turns(-14, 14, -8), { gap: 30 }],
  sunflower: ["sun", 1, () => [[0, 0, 1], [0.3, -0.6, 2, 0], [0.52, -0.76, 2.3, 20]], sizes("0.94, 1.12", "0.94, 1.12"), { behind: true }],
  ladybug: ["ladybug", 3, (i) => [[0, 0.4, 0.2, -90], [-0.7, 0.3, 0.7, -30], [-0.7, -0.4, 0.8, 20], [i * 0.55 - 0.55, -0.9 + Math.abs(i - 1) * 0.14, 0.8, 70]], turns(4, -4, 4, -4), { gap: 90 }],
  peacock: ["feather", 7, (i) => [[0, 0, 1], [...round((i - 3) * 27, 0.72), 2.1, (i - 3) * 27], [...round((i - 3) * 27, 0.72), 2.1, (i - 3) * 27]], sizes(1.08, 1.08), { behind: true }],
  cat: ["wool", 1, () => [[-0.95, 0.55, 1.1], [-0.2, 0.55, 1.1, 220], [0.3, 0.2, 1.1, 400], [0.8, 0.55, 1.1, 560]], ["translate(-6%, 6%) scale(1.05, 0.9)", "translate(12%, -18%) rotate(14deg)", "translate(20%, 2%) rotate(8deg)"]],
  dog: ["bone", 1, () => [[0.95, 0.3, 1.2], [0.6, -0.8, 1.4, -160], [0.1, -0.6, 1.4, -300], [0, 0.04, 1.4, -360]], [...jumps(0, 16, 0), ...turns(7, -7)], { stays: true }],
  pancake: ["pancake", 3, (i) => [[0.7, 0.2, 1.3], [0.4, -1.05, 1.5, -180], [0, -0.72 - i * 0.11, 1.6, -360]], turns(8, -5, 8, -5), { gap: 130, stays: true }],
  heart: ["heart", 5, (i) => [[0, 0.2, 0], [...round((i - 2) * 42, 0.55), 0.7], [...round((i - 2) * 42, 0.78), i % 2 ? 0.7 : 1.05, (i - 2) * 14]], sizes(1.14, 1, 1.14, 1), { gap: 45 }],
  icecream: ["scoop", 3, (i) => [[0, -1.5, 0.6], [0, -0.66 - i * 0.18, 1.3 - i * 0.2], [i * 0.03, -0.72 - i * 0.18, 1.3 - i * 0.2, i * 7]], ["3", "-3", "3", "-3", "3", "-3"].map((x) => `translateX(${x}%)`), { gap: 130, stays: true }],
  butterfly: ["wing", 2, (i) => [0.2, 0.72, 0.42, 0.76, 0.45, 0.76].map((out) => [side(i) * out, -0.1, `${-side(i) * out * 3}, 2.8`]), jumps(8, 4, 14, 10), { behind: true }],
  strawberry: ["berry", 3, (i) => [[-0.6, 0.4, 0.9], [-0.55, -0.6, 0.9, 90], [0, -0.95, 0.9, 180], [0.6 - i * 0.6, i === 1 ? -0.92 : -0.68, 0.9, 360]], turns(-5, 5, -5, 5), { gap: 110 }],
  book: ["book", 3, (i) => [0, 1, 2, 3, 4].map((beat) => [(i - 1) * beat * 0.17, 0.3 - beat * (i === 1 ? 0.3 : 0.24), `1.1, ${beat % 2 ? 0.4 : 1.1}`, (i - 1) * 18]), sizes("1, 0.94", 1, "1, 0.94"), { gap: 70 }],
};

export function perform(queen) {
  const [prop, count, pathOf, moves, { gap = 0, ...options } = {}] = ACTS[queen.name];
  sound(queen.name);
  queen.feel("glad");
  queen.act(moves, ACT_MS);
  const ms = ACT_MS + (options.stays ? -100 : 200) - gap * (count - 1);
  for (let i = 0; i < count; i++) queen.prop(prop, pathOf(i), { ...options, ms, delay: gap * i });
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
