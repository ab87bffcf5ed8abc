// The position as plain data, so that the table can show an earlier one while moves are acted out.
// The page always holds the real position too: stand-ins only cover it.

import { all, artOf, byId, card, drawing, faceOf, live, make, one, worthOf } from "../dom.js";

export const seat = (number) => byId(`seat-${number}`);
export const bed = (number) => one(".card", byId(`bed-${number}`));
export const pile = (name) => one(".card", byId(`${name}-pile`));
export const seats = () => all(".seat").map((_, number) => seat(number));
/** The page lists the reader's seat first, wherever a show has it sit. */
export const isOwn = (number) => seat(number) === one(".seat") && one(".held") !== null;
export const faceAt = (number) => one(".art-face", seat(number));
export const handOf = (number) =>
  (isOwn(number) && all(".held")[2]) || one(".backs i, .open-hand .card", seat(number));
export const throne = (number, index) => {
  const slots = all(":scope > * > *", one(".queens", seat(number))); // a stand-in row comes first
  return slots[Math.min(index, slots.length - 1)];
};

export const queenAt = (board, number, queen) =>
  throne(number, board.queens[number].indexOf(queen));

const spotOf = (place) => place.classList[1];
const sleeperIn = (spot) => artOf(one(".sleeper", spot))?.slice("z-".length);
const queensAt = (place) => all(".queen[id]", place).map(({ dataset }) => dataset.queen);

export function readBoard() {
  const discards = byId("discard-pile");
  return {
    beds: all(".bed").map((spot) => ({
      isFull: !spot.matches(".vacant"),
      sleeper: sleeperIn(spot),
    })),
    spots: seats().map(spotOf),
    queens: seats().map(queensAt),
    cards: seats().map((place) => Number(one(".backs", place)?.dataset.cards ?? 5)),
    draw: Number(one(".count", pile("draw")).textContent),
    discards: Number(one(".count", discards).textContent),
    top: discards.matches(".vacant") ? null : [discards.dataset.about, artOf(discards)],
  };
}

export const copyOf = (board) => JSON.parse(JSON.stringify(board));

/** The public moves that the page lists, oldest first, with the cards that each laid and drew. */
export function readMoves() {
  let turn;
  return all("#story li")
    .reverse()
    .map((line) => {
      const { did = "", by, other, whom, shown, at, quarrel, key } = line.dataset;
      const [action, ...rest] = did.split(" ");
      if (!["wake", "block", "allow", ""].includes(action)) turn = Number(by);
      const laid = { discard: rest, block: [shown], wake: [], allow: [], "": [] }[action] ?? [
        action,
      ];
      const move = { action, laid, shown, key, queen: whom, bed: Number(at), by: Number(by) };
      const isRose = whom === "rose" && ["king", "wake"].includes(action);
      const goesOn = isRose || ["knight", "potion", "jester", ""].includes(action);
      const drawers = goesOn
        ? []
        : action === "discard"
          ? laid.map(() => move.by)
          : [turn ?? move.by];
      if (action === "block") drawers.push(move.by);
      const text = line.textContent.trim().replace(/\s+/g, " ");
      return {
        ...move,
        drawers,
        // Who must choose before the turn is over.
        chooser: isRose ? by : goesOn ? other : undefined,
        king: `king-${(Number(key) + 3 * by) % 8}`,
        text,
        ply: Number(key),
        quarrel: quarrel !== undefined,
        other: other && Number(other),
      };
    });
}

/** The position before `moves`, from the one after them. `earlier` are the moves before those. */
export function rewound(after, moves, earlier) {
  const board = copyOf(after);
  const without = (number, queen) =>
    (board.queens[number] = board.queens[number].filter((q) => q !== queen));
  for (const { action, by, other, queen, bed, quarrel, laid, drawers, shown } of [
    ...moves,
  ].reverse()) {
    if (action === "king" || action === "wake") {
      board.beds[bed - 1] = { isFull: true };
      if (!quarrel) without(by, queen);
    } else if (action === "allow") {
      if (bed) board.beds[bed - 1] = { isFull: false };
      else without(other, queen);
      board.queens[by].push(queen);
    }
    const turnedUp = Number(action === "jester");
    const keptIt = Number(turnedUp && !/^\d/.test(shown));
    board.draw += drawers.length + turnedUp;
    board.discards = Math.max(0, board.discards - laid.length - turnedUp + keptIt);
    for (const drawer of drawers) board.cards[drawer]--;
    if (action) board.cards[by] = Math.min(5, board.cards[by] + laid.length - keptIt);
  }
  const top = earlier
    .flatMap(({ laid, action, shown }) =>
      action === "jester" && /^\d/.test(shown) ? [shown] : laid,
    )
    .pop();
  board.top = board.discards && top ? [top] : null;
  return board;
}

/** Drawing a queen is the slow part, so those that are already in the row stay. */
function showStandIns(place, queens) {
  const row = one(".stand-ins", place) ?? make("div", "queens stand-ins");
  if (!row.isConnected) {
    row.setAttribute("aria-hidden", "true");
    row.dataset.key = "stand-ins"; // so that no update takes it for the real row
    one(".thrones", place).prepend(row);
  } else if (row.dataset.queens === queens.join()) return;
  row.dataset.queens = queens.join();
  for (const slot of [...row.children]) if (!queens.includes(artOf(slot))) slot.remove();
  for (const queen of queens.slice(row.children.length))
    row.append(make("span", "queen", card(queen)));
  const free = byId("free-throne").content.firstElementChild;
  while (row.children.length < place.dataset.goal) row.append(free.cloneNode(true));
}

function setText(element, text) {
  if (element.textContent !== String(text)) element.textContent = text;
}

/** With `isActed` false, `board` is the real position and the stand-ins go. */
export function paint(board, isActed) {
  live().classList.toggle("showing", isActed);
  board.beds.forEach(({ isFull, sleeper }, index) => {
    const [spot, mark] = [byId(`bed-${index + 1}`), one(".sleeper", bed(index + 1))];
    spot.classList.toggle("vacant", !isFull);
    if (sleeperIn(spot) !== sleeper)
      mark.replaceChildren(...(sleeper ? [drawing(`z-${sleeper}`, "face")] : []));
  });
  seats().forEach((place, number) => {
    const queens = board.queens[number];
    if (spotOf(place) !== board.spots[number])
      place.classList.replace(spotOf(place), board.spots[number]);
    if (isActed && queensAt(place).join() !== queens.join()) showStandIns(place, queens);
    else one(".stand-ins", place)?.remove();
    setText(
      one(".score span", place),
      live().dataset.winBy === "queens"
        ? queens.length
        : queens.reduce((sum, queen) => sum + worthOf(queen), 0),
    );
    const { dataset } = one(".backs", place) ?? {};
    if (dataset && Number(dataset.cards) !== board.cards[number])
      dataset.cards = board.cards[number];
  });
  live().classList.toggle("turning", spotOf(one(".seat")) !== "bottom");
  setText(one(".count", pile("draw")), Math.max(0, board.draw));
  setText(one(".count", pile("discard")), board.discards);
  const [top, face] = [
    one(".top", pile("discard")),
    board.top ? faceOf(...board.top.filter(Boolean)) : [],
  ];
  if (!face[0]?.isEqualNode(top.firstElementChild)) top.replaceChildren(...face);
  byId("discard-pile").classList.toggle("vacant", !board.top);
}
