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
