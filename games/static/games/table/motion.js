// The show's clock. Only transform and opacity move; with reduced motion, nothing does.

import { byId, make } from "../dom.js";

const reduced = matchMedia("(prefers-reduced-motion: reduce)");
const interruptions = new Set();
let pace = { tempo: 1, until: Infinity };

export const STOPPED = Symbol("stopped");
export const isStill = () => reduced.matches;
export const ignoreStop = (error) => error === STOPPED || Promise.reject(error);

/** Nothing runs past `until`, however slow the phone. */
export const setPace = (tempo = 1, until = Infinity) => (pace = { tempo, until });
const lengthOf = (ms) => Math.max(0, Math.min(ms * pace.tempo, pace.until - performance.now()));

export function timing(ms, delay = 0) {
  const start = lengthOf(delay);
  return { delay: start, duration: Math.max(0, lengthOf(delay + ms) - start) };
}

/** Resolves with `promise`, unless `stopAll` comes first. */
export function unlessStopped(promise, onStop = () => {}) {
  return new Promise((resolve, reject) => {
    const interrupt = () => (onStop(), reject(STOPPED));
    interruptions.add(interrupt);
    promise.then(
      () => (interruptions.delete(interrupt), resolve()),
      () => {},
    );
  });
}

export function stopAll() {
  for (const interrupt of interruptions) interrupt();
  interruptions.clear();
  byId("flights").replaceChildren();
}

const after = (wait, isNeeded) => unlessStopped(isNeeded ? new Promise(wait) : Promise.resolve());

/** A slow phone cannot both repaint the table and launch a card within one frame. */
export const nextFrame = () =>
  after((resolve) => requestAnimationFrame(() => setTimeout(resolve)), lengthOf(1));

/** With reduced motion, a moment that tells the story is a still, of `stillMs`. */
export function hold(ms, stillMs = 0) {
  const length = lengthOf(isStill() ? stillMs : ms);
  return after((resolve) => setTimeout(resolve, length), length);
}

export function animate(element, frames, ms, { delay, ...options } = {}) {
  const times = timing(ms, delay);
  if (isStill() || !times.duration) return after();
  const style = { easing: "ease-in-out", fill: "backwards" };
  const animation = element.animate(frames, { ...times, ...style, ...options });
  return unlessStopped(animation.finished, () => animation.cancel());
}

/** Goes through `transforms` and comes back, while the show goes on. */
export function gesture(element, transforms, ms) {
  if (isStill()) return;
  const hasSpun = transforms.includes("rotate(360deg)"); // and so is back already
  const frames = ["none", ...transforms, ...(hasSpun ? [] : ["none"])].map((transform) => ({
    transform,
    easing: "ease-in-out",
  }));
  element.animate(frames, timing(ms));
}

export function centreOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2, width: element.offsetWidth ?? width };
}

/** A real card comes to its own place from `source`. */
export function arrive(element, source, ms, delay = 0) {
  const [from, to] = [centreOf(source), centreOf(element)];
  const own = getComputedStyle(element).transform.replace("none", "");
  const away = `translate(${from.x - to.x}px, ${from.y - to.y}px) ${own} scale(${from.width / (to.width || 1)})`;
  const frames = [
    { transform: away, opacity: 0 },
    { opacity: 1, offset: 0.15 },
    { transform: own || "none" },
  ];
  return animate(element, frames, ms, { delay, easing: "ease-out" });
}

export function confetti() {
  for (let i = 0; i < 48 && !isStill(); i++) {
    const piece = byId("flights").appendChild(make("i", `confetti colour-${(i % 5) + 1}`));
    const x = Math.random() * 96;
    const transform = [
      `translate(${x}vw, -5vh)`,
      `translate(${x * 0.8 + 10}vw, 105vh) rotate(${360 + i * 19}deg)`,
    ];
    const fall = { duration: 1800 + Math.random() * 1400, delay: i * 25, fill: "both" };
    piece.animate({ transform }, fall).onfinish = () => piece.remove();
  }
}
