// Small helpers for the table's scripts.

export const byId = (id) => document.getElementById(id);
export const all = (selector) => [...document.querySelectorAll(selector)];
export const live = () => byId("live");
export const word = (name) => byId(`word-${name}`).textContent;

/** Say it once to a screen reader. The region is outside #live, so updates never repeat it. */
export function announce(...sentences) {
  const announcer = byId("announcer");
  const paragraph = document.createElement("p");
  paragraph.textContent = sentences.join(" ");
  announcer.append(paragraph);
  if (announcer.children.length > 5) announcer.firstChild.remove();
}

/** A drawing from the sprite, whose address we copy from an icon. */
export function drawing(name) {
  const svg = document.querySelector("#mute svg").cloneNode(true);
  const use = svg.firstElementChild;
  svg.setAttribute("class", "art-card");
  svg.setAttribute("viewBox", "0 0 100 140");
  use.setAttribute("href", use.getAttribute("href").replace(/#.*/, `#${name}`));
  return svg;
}
