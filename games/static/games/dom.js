// Small helpers for the table's scripts.

export const byId = (id) => document.getElementById(id);
export const all = (selector, scope = document) => [...scope.querySelectorAll(selector)];
export const one = (selector, scope = document) => scope.querySelector(selector);
export const live = () => byId("live");
export const has = (name) => name in live().dataset;
export const word = (name) => textOf(byId(`word-${name}`));
export const textOf = (element) => element?.textContent.trim().replace(/\s+/g, " ") ?? "";
export const last = (list) => list[list.length - 1];
export const isNumber = (card) => /^\d/.test(card);

export function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

/** Say it once to a screen reader. The region is outside #live, so updates never repeat it. */
export function announce(...sentences) {
  const announcer = byId("announcer");
  announcer.append(make("p", "", sentences.join(" ")));
  if (announcer.children.length > 5) announcer.firstChild.remove();
}

const CROPS = {
  card: "0 0 100 140",
  face: "8 8 84 84",
  icon: "0 0 24 24",
  trophy: "0 0 100 90",
  mood: "0 0 100 140",
  prop: "-20 -20 40 40",
};

/** A drawing from the sprite, as the `art` template tag makes it. */
export function drawing(
  name,
  crop = "card",
  className = `art-${crop}`,
  file = byId("words").dataset.sprite,
) {
  const [svg, use] = ["svg", "use"].map((tag) =>
    document.createElementNS("http://www.w3.org/2000/svg", tag),
  );
  svg.setAttribute("class", className);
  svg.setAttribute("viewBox", CROPS[crop]);
  svg.setAttribute("aria-hidden", "true");
  use.setAttribute("href", `${file}#${name}`);
  svg.append(use);
  return svg;
}

export const artOf = (element) => one("use", element)?.getAttribute("href").split("#")[1];
export const worthOf = (queen) => Number(byId(`about-${queen}`).dataset.worth);

/** What is printed on a card: `name` is a card, a queen or a back. */
export function faceOf(name, art = name === "king" ? "king-0" : name) {
  if (name.endsWith("-back")) return [make("span", `art-card ${name}`)];
  if (isNumber(name)) return [drawing(`number-${name}`), make("span", "numeral", name)];
  const { name: caption, worth } = byId(`about-${name}`).dataset;
  if (worth) return [drawing(art), make("span", "worth", worth)];
  if (name !== "king") return [drawing(art), make("span", "caption", caption)];
  return [drawing(art), make("span", "caption kingly", word(art))];
}

export const card = (name, art) => make("span", "card", ...faceOf(name, art));

const SECOND_TAP_MS = 500;
const settledAt = new Map();

/** Keeps what has just appeared from taking the second tap of two. It outlasts an update. */
export function settle(id, ms = SECOND_TAP_MS) {
  settledAt.set(id, performance.now() + ms);
  showSettling();
  setTimeout(showSettling, ms + 5);
}

export function showSettling() {
  for (const [id, at] of settledAt) byId(id)?.classList.toggle("settling", performance.now() < at);
}
