// Plays the moves that the reader has not seen, in order. Any tap or key skips to the end.

import { all, byId, has, last, live, settle, word } from "../dom.js";
import { remembered } from "../site.js";
import { react } from "./answers.js";
import { copyOf, isOwn, paint, readBoard, readMoves, rewound, seat } from "./board.js";
import { write } from "./bubble.js";
import { forgetOfferedIds, keepInHand, reset, unseen, veil } from "./cards.js";
import { STOPPED, nextFrame, setPace, stopAll, unlessStopped } from "./motion.js";
import { SCENES } from "./scenes.js";
import { hush, say } from "./voice.js";

const MOST_MOVES = 14; // of a longer absence, only the end is acted out
const TURN_MS = 1850; // with what a slow phone adds, a turn is shown in two seconds
const SEQUELS = ["wake", "block", "allow"]; // the moves that finish a turn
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
  setPace();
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

/** The scenes that are still to come in this turn. Nobody waits for a bot, so its choice counts. */
function restOfTurn(move) {
  const end = queue.findIndex(({ action }) => !SEQUELS.includes(action));
  const known = queue.slice(0, end < 0 ? undefined : end);
  const isBots = seat(last([move, ...known]).chooser)?.dataset.bot;
  return [
    move,
    ...known,
    ...(isBots
      ? [{ action: move.action === "knight" || move.action === "potion" ? "allow" : "wake" }]
      : []),
  ];
}

async function run() {
  if (current || document.hidden || !isShowing()) return;
  const board = acted;
  let left = TURN_MS;
  try {
    while ((current = queue.shift())) {
      const move = current;
      if (!SEQUELS.includes(move.action)) left = TURN_MS;
      // A shared device turns round once its own player's turn has been shown.
      if (!SEQUELS.includes(move.action) && board.spots[move.by] !== "bottom")
        board.spots = real.board.spots;
      const [scene, length] = SCENES[move.action];
      const wanted = restOfTurn(move).reduce((sum, { action }) => sum + SCENES[action][1], 0);
      const began = performance.now();
      setPace(Math.min(1, left / wanted), began + (left * length) / wanted);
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
      await scene(
        board,
        move,
        queue.find(({ action }) => action),
      );
      paint(board, true);
      await nextFrame();
      react(move);
      left -= performance.now() - began;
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
  const lastKing = last(moves.filter(({ laid }) => laid.includes("king")));
  if (lastKing && board.top?.[0] === "king") lastKing.king = board.top[1];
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
  stopAll(); // and no `skip`, which would paint the position before this update over the page
  hush();
  [acted, current, queue] = [null, null, []];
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
