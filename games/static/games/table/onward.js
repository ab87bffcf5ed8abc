// For a player who chose it: after their move, on to the next game, unless they touch this one.

const PAUSE_MS = 3000; // to see the move, and to begin a plan or a note
let timer;

document.addEventListener("htmx:afterRequest", ({ detail: { xhr } }) => {
  const next = xhr.getResponseHeader("X-Onward");
  if (next) timer = setTimeout(() => location.assign(next), PAUSE_MS);
});
for (const sign of ["pointerdown", "keydown"]) addEventListener(sign, () => clearTimeout(timer));
