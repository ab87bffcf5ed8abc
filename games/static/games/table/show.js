// Plays the moves that the reader has not seen, in order. Any tap or key skips to the end.

import { all, byId, has, last, live, settle, word } from "../dom.js";
import { remembered } from "../site.js";
import { copyOf, isOwn, paint, readBoard, readMoves, rewound } from "./board.js";
import { write } from "./bubble.js";
import { STOPPED, nextFrame, setTempo, stopAll, unlessStopped } from "./motion.js";
import { SCENES, draw, forgetOfferedIds, keepInHand, reset, unseen, veil } from "./scenes.js";
import { hush, say } from "./voice.js";

const MOST_MOVES = 14; // of a longer absence, only the end is acted out
const TEASERS = { king: "who-sleeps", wake: "who-sleeps", jester: "what-next" };
const KEPT_GAMES = 100;
let real = null; // the position on the page, with its hand and the keys of its story's lines
let acted = null; // the position that the show has reached
let queue = [];
let current = null;
let onEnd = () => {};

export const isShowing = () => acted !== null;
export const whenShowEnds = (callback) => (onEnd = callback);

function shownPlies() {
  try {
    return new Map(JSON.parse(remembered("shown")));
  } catch {
    return new Map();
  }
}

function end() {
  const wasShowing = isShowing();
  [acted, current, queue] = [null, null, []];
  reset();
  paint(real.board, false);
  narrate();
  if (wasShowing && byId("result")) settle("result");
  if (has("game") && !document.hidden) {
    const others = [...shownPlies()].filter(([game]) => game !== live().dataset.game);
    remembered(
      "shown",
      JSON.stringify([...others.slice(-KEPT_GAMES), [live().dataset.game, real.ply]]),
    );
  }
  onEnd();
}

export function skip() {
  if (!isShowing()) return;
  stopAll();
  hush();
  end();
}

function narrate() {
  live().classList.toggle("narrating", current !== null);
  if (current) write(byId("narration"), current.teaser ?? current.text);
}

async function run() {
  if (current || document.hidden || !isShowing()) return;
  const board = acted;
  try {
    while ((current = queue.shift())) {
      const move = current;
      setTempo(Math.max(0.7, 1 - 0.06 * queue.length));
      let spoken;
      // A card that is face down keeps its secret in words too, until its scene turns it over.
      move.teaser = TEASERS[move.action] && word(TEASERS[move.action]);
      move.tell = () => {
        move.teaser = null;
        narrate();
        spoken = say(move.text, { isNews: true });
      };
      if (move.teaser) narrate();
      else move.tell();
      if (move.action !== "deal") await nextFrame();
      await SCENES[move.action](
        board,
        move,
        queue.find(({ action }) => action),
      );
      if (move.drawers) await draw(board, move);
      await nextFrame();
      paint(board, true);
      await nextFrame();
      await unlessStopped(spoken);
    }
    end();
  } catch (error) {
    if (error === STOPPED) return;
    skip();
    throw error;
  }
}

/** The cards of the new hand that were not in the old one. */
function drawnCards(oldHand, moves) {
  const kept = [...oldHand];
  const take = (name) => kept.includes(name) && kept.splice(kept.indexOf(name), 1);
  for (const { by, laid, action } of moves) if (action && isOwn(by)) laid.forEach(take);
  return all(".held").filter(({ dataset }) => !take(dataset.card));
}

function readReal() {
  const moves = readMoves();
  const board = readBoard();
  // Nobody draws after the winning move, and "from memory" marks no sleeper.
  if (byId("result") && moves.length) last(moves).drawers = [];
  for (const move of moves) move.isMarked = board.beds[move.bed - 1]?.sleeper === move.queen;
  const hand = all(".held").map(({ dataset }) => dataset.card);
  return { board, moves, hand, ply: Number(live().dataset.ply) };
}

function begin(moves, before, isDeal) {
  const told = moves.slice(-MOST_MOVES);
  const earlier = real.moves.filter(({ ply }) => ply < told[0]?.ply);
  if (queue.length + moves.length > MOST_MOVES) {
    stopAll();
    reset();
    [acted, current, queue, before] = [null, null, [], null];
  }
  acted ??= before ? copyOf(before) : rewound(real.board, told, earlier);
  if (isDeal && told.length === moves.length) queue.push({ action: "deal", text: word("dealing") });
  queue.push(...told);
  if (!queue.length && !current) return end();
  paint(acted, true);
  veil();
  narrate();
  run();
}

/** When the table first appears: what has happened since the reader last moved or looked. */
export function open() {
  real = readReal();
  const shown = has("lesson") ? real.ply || undefined : shownPlies().get(live().dataset.game);
  const since = Math.max(
    Number(live().dataset.since),
    shown ?? 0,
    byId("result") ? real.ply - 2 : 0,
  );
  const isLive = has("game") || has("lesson");
  const moves = isLive ? real.moves.filter(({ ply }) => ply >= since) : [];
  begin(moves, null, isLive && since === 0 && shown === undefined && !byId("result"));
}

/** Another player's cards are in its place, and none of them was just drawn. */
export function forgetHand() {
  skip();
  reset();
  real.hand = null;
}

/** After an update. Returns the lines of the story that are new. */
export function update() {
  const old = real;
  real = readReal();
  const known = new Set(old.moves.map(({ key }) => key));
  const news = real.moves.filter(({ ply, key }) => ply > old.ply - 1 && !known.has(key));
  // A replay can jump, and then there is no story to tell.
  if (byId("controls") && real.ply !== old.ply + 1) {
    stopAll();
    end();
    return real.moves.slice(-1);
  }
  if (news.some(({ action }) => action)) forgetOfferedIds();
  if (!news.length && !isShowing()) {
    veil();
    onEnd();
    return news;
  }
  const drawn = news.length && old.hand ? drawnCards(old.hand, news) : [];
  for (const { id } of drawn) unseen.add(id);
  const guard = news.find(({ action, by }) => action === "block" && isOwn(by));
  if (guard && drawn.length) keepInHand(guard.shown, last(drawn));
  begin(news, old.board, false);
  return news;
}

document.addEventListener("visibilitychange", run);
matchMedia("(orientation: portrait)").addEventListener("change", skip);
