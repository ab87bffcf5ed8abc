// Turns taps on cards and targets into a move. The legal moves are the plain form's options.

import { all, announce, byId, live, word } from "./dom.js";
import { sound } from "./sound.js";

const picked = new Set(); // ids of cards in the hand, which outlive an update of the table
let queen = null; // a Potion's victim, while her bed is chosen
let unconfirmed = null;
let complaint = "";
let sending = false;

const legal = () => all("#move option").map((option) => option.value);
const isNumber = (card) => /^\d/.test(card);
const cards = () => [...picked].map((id) => byId(id).dataset.card).sort((a, b) => a - b);
const discard = () => `discard ${cards().join(" ")}`;
const guard = () => (live().dataset.phase === "defend" ? document.querySelector(".held.playable") : null);

/** The move, or for a Potion the start of one, that tapping this would make. */
function moveAt({ id, dataset }) {
  const [card] = cards();
  if (live().dataset.phase === "wake") return `wake ${dataset.bed}`;
  // A power card is thrown away only by its button, so that no child loses a King by a slip.
  if (id === "discard-pile") return isNumber(card) ? discard() : null;
  if (id === "draw-pile") return card === "jester" ? card : null;
  if (dataset.bed) return queen ? `potion ${queen} ${dataset.bed}` : `${card} ${dataset.bed}`;
  return `${card} ${dataset.queen}`;
}

const leadsOn = (start) => legal().some((move) => move === start || move.startsWith(`${start} `));

function isTarget(element) {
  const move = moveAt(element);
  if (element.dataset.queen) return !queen && leadsOn(move);
  return legal().includes(move);
}

function sumSoFar(numbers) {
  if (numbers.length === 1) return word("single");
  const rest = numbers.slice(0, -1);
  if (legal().includes(discard())) return `${rest.join(" + ")} = ${numbers.at(-1)} ✓`;
  const total = numbers.reduce((sum, number) => sum + Number(number), 0);
  const finishes = legal().includes(`${discard()} ${total}`);
  return `${numbers.join(" + ")} = ${total}. ${word(finishes ? "more" : "no-sum")}`;
}

function guidance() {
  const chosen = cards();
  if (complaint) return complaint;
  if (unconfirmed) return `${all("#move option").find((option) => option.value === unconfirmed).text}?`;
  if (!chosen.length || !legal().length || live().dataset.phase !== "turn") return null;
  if ("lesson" in live().dataset && chosen.length === 1) return null;
  if (isNumber(chosen[0])) return sumSoFar(chosen);
  return byId([...picked][0]).dataset.why ?? word(queen ? "vacant" : chosen[0]);
}

function whyNot({ dataset, classList, id }) {
  const [card] = cards();
  if (!legal().length) return word("wait");
  if ("lesson" in live().dataset) return word("lesson");
  if (live().dataset.phase === "defend" || id.endsWith("pile")) return "";
  if (dataset.queen) {
    if (live().dataset.phase === "wake") return "";
    if (byId(id).closest(".bottom")) return word("own-queen");
    return word(card === "knight" ? "quarrel" : "needs-attack");
  }
  if (queen) return word("full-bed");
  if (card === "potion") return "";
  return word(classList.contains("vacant") ? "empty-bed" : "needs-king");
}

function suggestedCards() {
  const lesson = "lesson" in live().dataset ? legal()[0] : null;
  const [action, ...rest] = (lesson ?? document.querySelector("[data-suggests]")?.dataset.suggests ?? "").split(" ");
  const names = action === "discard" ? rest : [action];
  return names.map((name, i) => `card-${name}-${names.slice(0, i).filter((other) => other === name).length}`);
}

export function draw() {
  const prompt = byId("prompt");
  if (!prompt) return;
  const explaining = byId("explain").getAttribute("aria-pressed") === "true";
  const suggested = suggestedCards();
  for (const card of all(".held")) {
    card.setAttribute("aria-pressed", picked.has(card.id));
    card.classList.toggle("suggested", suggested.includes(card.id));
  }
  for (const spot of all(".bed, .queen, .piles .card")) {
    const target = !unconfirmed && !explaining && isTarget(spot);
    spot.classList.toggle("target", target);
    spot.classList.toggle("chosen", spot.dataset.queen === queen);
    spot.tabIndex = explaining || (target && !spot.id.endsWith("pile")) ? 0 : -1;
  }
  const offered = { play: cards()[0] === "jester" && "jester", discard: discard(), block: "block", allow: "allow" };
  for (const button of all(".actions > button")) {
    const action = button.id.replace("do-", "");
    button.hidden = action in offered ? Boolean(unconfirmed) || !legal().includes(offered[action]) : !unconfirmed;
    button.dataset.move = offered[action] || "";
  }
  byId("do-discard")?.classList.toggle("quiet", !isNumber(cards()[0]));
  live().classList.toggle("picking", picked.size > 0 || Boolean(unconfirmed) || legal().includes("allow"));
  live().classList.toggle("sending", sending);
  prompt.dataset.given ??= prompt.textContent;
  prompt.textContent = explaining ? word("explain") : (guidance() ?? prompt.dataset.given);
}

/** After an update: keep whatever of the selection is still in the hand. */
export function restore() {
  for (const id of picked) if (!byId(id)) picked.delete(id);
  if (!leadsOn(`potion ${queen}`)) queen = null;
  if (!legal().includes(unconfirmed)) unconfirmed = null;
  complaint = "";
  draw();
}

function clear() {
  picked.clear();
  queen = unconfirmed = null;
}

function send(move) {
  if ("confirms" in live().dataset && move !== unconfirmed) {
    unconfirmed = move;
    return;
  }
  byId("move").value = move;
  byId("send-move").click();
}

function pickCard(card) {
  if (card === guard()) return send("block");
  if (legal().length && live().dataset.phase !== "turn") return;
  queen = unconfirmed = null;
  if (picked.delete(card.id)) return;
  if (!isNumber(card.dataset.card) || !isNumber(cards()[0])) picked.clear();
  picked.add(card.id);
}

function pickSpot(spot) {
  unconfirmed = null;
  const move = moveAt(spot);
  if (legal().includes(move)) send(move);
  else if (spot.dataset.queen && leadsOn(move)) queen = spot.dataset.queen;
  else complaint = whyNot(spot);
}

/** `byKeyboard` moves the focus on to whatever comes next. */
export function tap(button, byKeyboard) {
  if (sending) return;
  const before = byId("prompt").textContent;
  complaint = "";
  if (button.matches(".held")) pickCard(button);
  else if (button.matches(".bed, .queen, .piles .card")) pickSpot(button);
  else if (button.id === "do-confirm") send(unconfirmed);
  else if (button.id === "do-cancel") clear();
  else if (button.dataset.move) send(button.dataset.move);
  else return;
  sound("tap");
  draw();
  if (sending) return;
  if (byId("prompt").textContent !== before) announce(byId("prompt").textContent);
  if (!byKeyboard) return;
  const next = document.querySelector("#do-confirm:not([hidden]), #do-play:not([hidden]), .bed.target, .queen.target");
  (next ?? (button.hidden ? document.querySelector(".held") : button)).focus();
}

export function putDown() {
  const card = byId([...picked][0]);
  clear();
  draw();
  card?.focus();
}

// Only a move that was accepted takes the selection with it.
document.addEventListener("htmx:beforeRequest", ({ detail }) => {
  if (detail.elt.id !== "move-form") return;
  const [ply, chosen] = [live().dataset.ply, [...picked]];
  sending = true;
  clear();
  detail.xhr.addEventListener("loadend", () => {
    sending = false;
    if (live().dataset.ply === ply) for (const id of chosen) picked.add(id);
    if (!detail.xhr.status || detail.xhr.status >= 500) announce((complaint = word("unsent")));
    draw();
  });
});
