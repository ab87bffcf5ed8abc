// A circle's pages follow its signals. A game day's also look again, since no signal tells of moves.

import "./morph.js";
import { refresh } from "./live.js";

let looked = Date.now();

setInterval(() => {
  const seconds = Number(document.getElementById("live").dataset.every);
  if (document.hidden || !(Date.now() - looked >= 1000 * seconds)) return;
  looked = Date.now();
  refresh();
}, 500);

// Nobody scrolls a projector, so its words shrink until everyone is on the screen.
const SMALLEST = 0.4;
function fit() {
  const main = document.querySelector(".projected main");
  if (!main || innerWidth < 900) return main?.style.removeProperty("--fit");
  for (let size = 1; size >= SMALLEST; size -= 0.04) {
    main.style.setProperty("--fit", size);
    if (document.getElementById("live").getBoundingClientRect().bottom + scrollY <= innerHeight)
      return;
  }
}
fit();
document.fonts.ready.then(fit);
document.addEventListener("morphed", fit);
addEventListener("resize", fit);
