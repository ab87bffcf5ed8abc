// What flies above the table: cards, with their moods and props, and a number that counts.

import { byId, card, drawing, faceOf, make } from "../dom.js";
import { animate, centreOf, gesture, isStill, timing } from "./motion.js";

const WIDTH = 120; // as in show.css
const inside = (value, half, most) => Math.min(Math.max(value, half), most - half);
const moment = (name, crop) => drawing(name, crop, crop, byId("words").dataset.moments);
const placed = ([x, y, size = 1, turn = 0]) =>
  `translate(${x * WIDTH}px, ${y * WIDTH}px) rotate(${turn}deg) scale(${size})`;

/** All moods and props come in one file, after the table, so no request betrays a card. */
export function fetchMoments() {
  byId("announcer").after(
    Object.assign(make("span", "sr", moment("cross", "mood")), { id: "moments" }),
  );
}

/** Where a pose lies. It is `{at, size, turn, right, up, room}`, with distances in the card's widths. */
function locate({
  at,
  size = 1,
  least = 0,
  most = Infinity,
  right = 0,
  up = 0,
  room = 0,
  turn = 0,
}) {
  const centre = centreOf(at);
  const width = Math.min(Math.max(centre.width * size, least), most);
  return {
    x: inside(centre.x + right * width, width * (0.5 + room), innerWidth),
    y: inside(centre.y - up * width, width * (0.7 + room), innerHeight),
    scale: width / WIDTH,
    turn,
  };
}

const transformOf = ({ x, y, scale, turn }, edge = 1) =>
  `translate(${x}px, ${y}px) rotate(${turn}deg) scale(${scale * edge}, ${scale})`;

export class Ghost {
  constructor(name, pose, art) {
    [this.name, this.art, this.place, this.extras] = [name, art, locate(pose), []];
    this.card = card(name, art);
    this.element = make("span", "ghost", this.card);
    this.element.style.transform = transformOf(this.place);
    byId("flights").append(this.element);
  }

  /** A queen's face changes, and the props of her last mood go. */
  feel(mood) {
    this.tidy();
    if (mood) this.extras.push(this.card.appendChild(moment(`${mood}-${this.name}`, "mood")));
  }

  tidy() {
    for (const extra of this.extras.splice(0)) extra.remove();
  }

  /** A prop goes along `path`, of `[x, y, size, turn]` from the card's middle. A still shows its end. */
  prop(name, path, { ms = 0, delay = 0, behind = false, stays = false } = {}) {
    const prop = make("span", behind ? "prop behind" : "prop", moment(`prop-${name}`, "prop"));
    const transform = path.map(placed);
    prop.style.transform = transform[path.length - 1];
    this.extras.push(this.element.appendChild(prop));
    if (isStill() || !ms) return prop;
    const arrival = stays ? 1 : 0.8;
    const frames = transform.map((step, index) => ({
      transform: step,
      opacity: Math.min(index, 1),
      offset: (arrival * index) / (path.length - 1),
    }));
    frames.splice(1, 0, { opacity: 1, offset: 0.05 });
    if (!stays) frames.push({ transform: prop.style.transform, opacity: 0 });
    prop.animate(frames, { ...timing(ms, delay), fill: "both" });
    return prop;
  }

  /** A sign at the card's left edge, as in a sum. */
  sign(text) {
    this.extras.push(this.element.appendChild(make("b", "sign", text)));
  }

  act(transforms, ms) {
    gesture(this.card, transforms, ms);
  }

  glide(transforms, ms, options) {
    const transform = [this.element.style.transform, ...transforms];
    this.element.style.transform = transforms[transforms.length - 1];
    return animate(this.element, { transform }, ms, options);
  }

  to(pose, ms) {
    return this.glide([transformOf((this.place = locate(pose)))], ms);
  }

  /** In little hops, as a queen walks and a horse gallops. */
  walk(pose, ms, hops) {
    const [from, to] = [this.place, (this.place = locate(pose))];
    const steps = Array.from({ length: 2 * hops - 1 }, (_, index) => {
      const [x, y, scale] = ["x", "y", "scale"].map(
        (key) => from[key] + ((to[key] - from[key]) * (index + 1)) / (2 * hops),
      );
      const [lift, turn] = index % 2 ? [0, 0] : [scale * 24, index % 4 ? -7 : 7];
      return transformOf({ x, y: y - lift, scale, turn });
    });
    return this.glide([...steps, transformOf(to)], ms);
  }

  isLeftOf(pose) {
    return this.place.x <= locate(pose).x;
  }

  async turnOver(name, pose, ms, mood) {
    this.place = locate(pose);
    await this.glide([transformOf(this.place, 0.02)], ms / 2, { easing: "ease-in" });
    [this.name, this.art] = [name, undefined];
    this.card.replaceChildren(...faceOf(name));
    this.feel(mood);
    await this.glide([transformOf(this.place)], ms / 2, { easing: "ease-out" });
  }

  remove() {
    this.element.remove();
  }
}

/** A number that hops to the corner of one thing after another. */
export function token() {
  const element = byId("flights").appendChild(make("span", "token"));
  const at = (x, y) => `translate(${x}px, ${y}px)`;
  let last;
  const hop = (number, { x, y }, ms) => {
    const from = last ?? { x, y };
    const top = at((from.x + x) / 2, Math.min(from.y, y) - 22);
    last = { x, y };
    element.textContent = number;
    element.style.transform = at(x, y);
    return animate(element, { transform: [at(from.x, from.y), top, at(x, y)] }, ms);
  };
  return { hop, remove: () => element.remove() };
}
