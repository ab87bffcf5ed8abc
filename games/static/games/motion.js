// Acts out moves, in order, above a table that already shows the result and can be played on.

import { all, byId, drawing, live } from "./dom.js";
import { sound } from "./sound.js";

const still = matchMedia("(prefers-reduced-motion: reduce)");
const queue = [];
let playing = false;

const seat = (number) => byId(`seat-${number}`);
const bed = (number) => byId(`bed-${number}`) ?? document.querySelector(".middle");
const pile = (name) => byId(`${name}-pile`) ?? document.querySelector(".middle");
const pace = (ms) => ms / (1 + queue.length / 2); // the further behind, the faster

function over(spot, mover) {
  const { x, y, width, height } = spot.getBoundingClientRect();
  return `${x + (width - mover.offsetWidth) / 2}px ${y + (height - mover.offsetHeight) / 2}px`;
}

function appear(className, text = "") {
  const element = Object.assign(document.createElement("div"), { className, textContent: text });
  element.setAttribute("aria-hidden", "true");
  return document.body.appendChild(element);
}

/** Moves a card through `stops`: each a spot to be `at`, and any other keyframe properties. */
async function fly(name, ms, ...stops) {
  const number = /^\d/.test(name);
  const ghost = appear("card ghost");
  ghost.append(drawing(number ? `number-${name}` : name.replace(/^king$/, "king-0")));
  if (number) ghost.append(Object.assign(document.createElement("span"), { className: "numeral", textContent: name }));
  const frames = stops.map(({ at, ...rest }) => ({ translate: over(at, ghost), scale: 1, rotate: "0deg", opacity: 1, easing: "ease-in-out", ...rest }));
  await ghost.animate(frames, { duration: pace(ms) }).finished.finally(() => ghost.remove());
}

const turnOver = (name, at) => fly(name, 600, { at, scale: "0 1" }, { at, scale: 1.5 }, { at, scale: 1.5 });
const carry = (name, from, to, ms = 500) => fly(name, ms, { at: from }, { at: to, scale: 0.6 });
const shake = (name, at, lean) =>
  fly(name, 800, ...[0, 1, -1, 1, -1, 0].map((way) => ({ at, rotate: `${way * lean}deg`, transform: `translateX(${lean * 2.5}px)` })));

async function wake({ did, by, whom, at, quarrel }) {
  if (did.startsWith("king")) await carry("king", seat(by), bed(at), 350);
  await turnOver(whom, bed(at));
  sound(quarrel === undefined ? "wake" : "quarrel");
  if (quarrel === undefined) await carry(whom, bed(at), byId(`queen-${whom}`) ?? seat(by));
  else await Promise.all([shake("cat", bed(at), 14), shake("dog", bed(at), -14)]);
}

async function jester({ by, shown, other }) {
  await carry("jester", seat(by), pile("draw"), 350);
  await turnOver(shown, pile("draw"));
  if (other === undefined) return carry(shown, pile("draw"), seat(by));
  const first = Number(by) + ("countsSelf" in live().dataset ? 0 : 1);
  for (let count = 1; count <= shown; count++) {
    const bubble = appear("bubble", count);
    const translate = over(seat((first + count - 1) % all(".seat").length), bubble);
    sound("tap");
    await bubble.animate({ translate: [translate, translate], scale: [1.2, 2] }, pace(count < shown ? 190 : 600)).finished;
    bubble.remove();
  }
}

function attack({ did, by, other }) {
  sound("attack");
  return fly(did.split(" ")[0], 600, { at: seat(by) }, { at: seat(other), rotate: "12deg" }, { at: seat(other) });
}

function block({ by, other, shown, at }) {
  sound("block");
  const here = seat(by);
  return Promise.all([
    fly(at ? "potion" : "knight", 900, { at: here }, { at: here }, { at: seat(other), rotate: "-200deg", opacity: 0 }),
    fly(shown, 900, { at: here, scale: 0.4 }, { at: here, scale: 1.7, rotate: "-8deg" }, { at: here, scale: 1.5 }),
  ]);
}

function allow({ by, other, whom, at }) {
  sound(at ? "sleep" : "wake");
  if (at) return fly(whom, 900, { at: seat(by) }, { at: bed(at) }, { at: bed(at), scale: "0 1" });
  const ahead = { transform: "translateX(44px)" };
  return Promise.all([carry(whom, seat(by), seat(other), 800), fly("knight", 800, { at: seat(by), ...ahead }, { at: seat(other), ...ahead })]);
}

function discard({ did, by }) {
  sound("discard");
  return Promise.all(did.split(" ").slice(1).map((card, i) => carry(card, seat(by), pile("discard"), 380 + 90 * i)));
}

const ACTS = { king: wake, wake, jester, knight: attack, potion: attack, block, allow, discard };

function confetti() {
  sound("win");
  for (let i = 0; i < 70; i++) {
    const piece = appear("confetti");
    const x = Math.random() * 96;
    piece.style.background = `hsl(${i * 47} 85% 60%)`;
    const fall = { translate: [`${x}vw -5vh`, `${x * 0.8 + 10}vw 105vh`], rotate: ["0deg", `${360 + i * 9}deg`] };
    piece.animate(fall, { duration: 1600 + Math.random() * 1400, delay: i * 15, fill: "both" }).onfinish = () => piece.remove();
  }
}

async function enqueue(scene) {
  queue.push(scene);
  if (playing) return;
  playing = true;
  try {
    while (queue.length) await queue.shift()();
  } finally {
    playing = false;
  }
}

/** `move` is the dataset of a line of the story. */
export function act(move) {
  if (!move.did || document.hidden) return;
  if (still.matches) sound("tap");
  else enqueue(() => ACTS[move.did.split(" ")[0]](move));
}

export const celebrate = () => (still.matches ? sound("win") : enqueue(confetti));
export const skipAhead = () => (queue.length = 0);

export function speak(remark) {
  const bubble = appear("bubble", remark.dataset.text);
  bubble.prepend(remark.firstElementChild.cloneNode(true));
  bubble.style.translate = over(seat(remark.dataset.by), bubble);
  setTimeout(() => bubble.remove(), 3500);
}
