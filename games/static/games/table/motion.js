// Things that fly above the table. Only transform and opacity move; with reduced motion, nothing does.

import { byId, faceOf, make } from "../dom.js";

const GHOST_WIDTH = 120; // as in show.css
const reduced = matchMedia("(prefers-reduced-motion: reduce)");
const interruptions = new Set();
let tempo = 1;

export const STOPPED = Symbol("stopped");
export const isStill = () => reduced.matches;
export const setTempo = (value) => (tempo = value);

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

/** A slow phone cannot both repaint the table and launch a card within one frame. */
export const nextFrame = () =>
  unlessStopped(new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));

/** The moment that tells the story. A still needs longer to be read. */
export function hold(ms) {
  const length = isStill() ? Math.max(800, 2 * ms) : ms * tempo;
  return unlessStopped(new Promise((resolve) => setTimeout(resolve, length)));
}

export function animate(element, frames, ms, options = {}) {
  if (isStill()) return unlessStopped(Promise.resolve());
  const animation = element.animate(frames, {
    duration: ms * tempo,
    easing: "ease-in-out",
    fill: "backwards",
    ...options,
  });
  return unlessStopped(animation.finished, () => animation.cancel());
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
  return animate(element, frames, ms, { delay: delay * tempo, easing: "ease-out" });
}

/** A card in flight. A pose is `{at, size, turn, right, up}`, with distances in its own widths. */
export class Ghost {
  constructor(name, pose, art) {
    this.element = byId("flights").appendChild(make("span", "card ghost"));
    this.show(name, art);
    this.element.style.transform = this.transform(pose);
  }

  show(name, art) {
    [this.name, this.art] = [name, art];
    this.element.replaceChildren(...faceOf(name, art));
  }

  transform({ at, size = 1, least = 0, turn = 0, right = 0, up = 0 }, edge = 1) {
    const centre = centreOf(at);
    const width = Math.max(centre.width * size, least);
    const inside = (value, half, most) => Math.min(Math.max(value, half), most - half);
    const x = inside(centre.x + right * width, width / 2, innerWidth);
    const y = inside(centre.y - up * width, width * 0.7, innerHeight);
    const scale = width / GHOST_WIDTH;
    this.place = `translate(${x}px, ${y}px) rotate(${turn}deg)`;
    this.scale = scale;
    return `${this.place} scale(${scale * edge}, ${scale})`;
  }

  glide(transforms, ms, options) {
    const frames = [this.element.style.transform, ...transforms].map((transform) => ({
      transform,
    }));
    this.element.style.transform = transforms[transforms.length - 1];
    return animate(this.element, frames, ms, options);
  }

  to(pose, ms) {
    return this.glide([this.transform(pose)], ms);
  }

  /** In little hops, as a queen walks and a Knight rides. */
  walk(pose, ms, hops) {
    const where = () =>
      [...this.place.matchAll(/-?[\d.]+(?:e-?\d+)?/g)].map(Number).slice(0, 2).concat(this.scale);
    const from = where();
    const end = this.transform(pose);
    const to = where();
    const steps = Array.from({ length: 2 * hops - 1 }, (_, index) => {
      const [x, y, scale] = from.map(
        (value, i) => value + ((to[i] - value) * (index + 1)) / (2 * hops),
      );
      const [lift, lean] = index % 2 ? [0, 0] : [scale * 24, index % 4 ? -7 : 7];
      return `translate(${x}px, ${y - lift}px) rotate(${lean}deg) scale(${scale}, ${scale})`;
    });
    return this.glide([...steps, end], ms);
  }

  async turnOver(name, pose, ms = 360) {
    await this.glide([this.transform(pose, 0.02)], ms / 2, { easing: "ease-in" });
    this.show(name);
    await this.glide([this.transform(pose)], ms / 2, { easing: "ease-out" });
  }

  shake(pose, ms) {
    return this.glide(
      [14, -14, 14, -14, 0].map((turn) => this.transform({ ...pose, turn })),
      ms,
    );
  }

  remove() {
    this.element.remove();
  }
}

/** A number that hops from face to face. */
export function token() {
  const element = byId("flights").appendChild(make("span", "token"));
  const over = (spot) => {
    const { x, y } = centreOf(spot);
    return `translate(${x}px, ${y}px)`;
  };
  const hop = (number, spot, ms) => {
    const from = element.style.transform || over(spot);
    element.textContent = number;
    element.style.transform = over(spot);
    return animate(element, { transform: [from, over(spot)] }, ms);
  };
  return { hop, remove: () => element.remove() };
}

export function confetti() {
  for (let i = 0; i < 48 && !isStill(); i++) {
    const piece = byId("flights").appendChild(make("i", `confetti colour-${(i % 5) + 1}`));
    const x = Math.random() * 96;
    const transform = [
      `translate(${x}vw, -5vh)`,
      `translate(${x * 0.8 + 10}vw, 105vh) rotate(${360 + i * 19}deg)`,
    ];
    const timing = { duration: 1800 + Math.random() * 1400, delay: i * 25, fill: "both" };
    piece.animate({ transform }, timing).onfinish = () => piece.remove();
  }
}
