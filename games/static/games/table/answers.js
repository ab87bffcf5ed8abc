// A queen or a bot answers a tap, and now and then a bot has something to say about a move.

import { byId, has, one, word, worthOf } from "../dom.js";
import { faceAt, seat } from "./board.js";
import { star } from "./cards.js";
import { Ghost } from "./ghost.js";
import { gesture, hold, ignoreStop, setPace } from "./motion.js";
import { speech } from "./sheets.js";
import { sound } from "./sound.js";
import { say } from "./voice.js";
import { ACT_MS, perform } from "./wakings.js";

const QUIET_MOVES = 8; // between two remarks, whichever bots make them
const REMARK_MS = 2200;
const MANNERS = {
  easy: ["translateY(-18%)", "none", "translateY(-12%)"],
  baseline: ["rotate(-12deg)", "rotate(12deg)"],
  hard: ["rotate(360deg)"],
};
let greeter = null;
let lastRemark = -Infinity;
let pokes = 0;

export async function greet(button) {
  greeter?.remove();
  setPace();
  const at = one(".card", button);
  const queen = (greeter = new Ghost(button.dataset.queen, { at }));
  const pose = star(at);
  try {
    await queen.to({ ...pose, least: pose.least * 0.75, most: pose.most * 0.75 }, 140);
    perform(queen);
    await hold(ACT_MS, 1000);
    queen.tidy();
    await queen.to({ at }, 140);
  } catch (error) {
    await ignoreStop(error);
  }
  queen.remove();
}

function remark(number, about) {
  const level = seat(number).dataset.bot;
  if (!byId(`word-${level}-${about}`)) return "";
  sound(level);
  gesture(faceAt(number), MANNERS[level], 600);
  speech(number, [word(`${level}-${about}`)], REMARK_MS);
  return word(`${level}-${about}`);
}

export function poke(place) {
  setPace();
  say(remark(place.id.slice(5), `poked-${(pokes++ % 2) + 1}`));
}

/** Who might speak, and of what. It is told by the move alone, which everyone has seen. */
function feelings({ action, by, other, queen, bed, quarrel }) {
  if (action === "block")
    return [
      [by, "guarded"],
      [other, "foiled"],
    ];
  if (action === "allow") return [[by, "lost"], ...(bed ? [] : [[other, "glad"]])];
  if (quarrel) return [[by, "foiled"]];
  return ["king", "wake"].includes(action) && worthOf(queen) >= 15 ? [[by, "glad"]] : [];
}

export function react(move) {
  if (!has("banter") || move.ply < lastRemark + QUIET_MOVES) return;
  const [number, about] = feelings(move).find(([one]) => seat(one)?.dataset.bot) ?? [];
  if (about && remark(number, about)) lastRemark = move.ply;
}
