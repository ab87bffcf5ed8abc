// A card can be dragged to its target. It then does what tapping both would do.

import { all, byId, one } from "../dom.js";
import { choice, guard } from "./picking.js";

const LEAST_DRAG = 10;
const REACH = 28; // a finger hides where it lands
let drag = null;
let droppedAt = -Infinity;

export const wasDragged = () => performance.now() - droppedAt < 60;

function distance(element, { clientX: x, clientY: y }) {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
}

function targetUnder(pointer) {
  const isOverQuilt = distance(byId("hand"), pointer) > REACH;
  if (drag.card === guard()) return isOverQuilt ? drag.card : null;
  if (one("#draw-pile.target")) return isOverQuilt ? byId("draw-pile") : null;
  const nearest = (spots, reach) =>
    spots
      .map((spot) => [distance(spot, pointer), spot])
      .filter(([far]) => far <= reach)
      .sort(([a], [b]) => a - b)[0]?.[1];
  const hosts = all(".peek").filter((peek) => one(".target", peek.parentElement));
  return (
    nearest(all(".target"), 0) ??
    nearest(all(".bed, .queen[id]"), 0) ??
    nearest(all(".target"), REACH) ??
    nearest(all(".pile"), 0) ??
    hosts.find((peek) => !distance(peek.parentElement, pointer))
  );
}

export function keepDragging() {
  if (!drag?.isMoving) return;
  drag.card.classList.add("dragged");
  drag.card.style.transform = drag.transform;
  for (const spot of all(".target, .hovered"))
    spot.classList.toggle("hovered", spot === drag.target);
}

function letGo() {
  drag?.card.classList.remove("dragged");
  drag?.card.removeAttribute("style");
  for (const spot of all(".hovered")) spot.classList.remove("hovered");
  drag = null;
}

export function allowDragging(tap, mayDrag) {
  addEventListener("pointerdown", (event) => {
    const card = event.target.closest?.(".held");
    if (!card || event.button || drag || !mayDrag()) return;
    if (event.isTrusted) card.setPointerCapture(event.pointerId); // it may slide away from under the finger
    drag = { card, pointer: event.pointerId, x: event.clientX, y: event.clientY };
  });

  addEventListener("pointermove", (event) => {
    if (drag?.pointer !== event.pointerId) return;
    if (!drag.card.isConnected) return letGo();
    const [x, y] = [event.clientX - drag.x, event.clientY - drag.y];
    if (!drag.isMoving) {
      if (Math.hypot(x, y) < LEAST_DRAG) return;
      drag.isMoving = true;
      drag.rest = getComputedStyle(drag.card).transform;
      if (!choice.picked.has(drag.card.id) && drag.card !== guard()) tap(drag.card);
    }
    drag.transform = `translate(${x}px, ${y}px) ${drag.rest} scale(0.8)`;
    drag.target = targetUnder(event);
    keepDragging();
  });

  addEventListener("pointerup", (event) => {
    if (drag?.pointer !== event.pointerId) return;
    const target = drag.isMoving && targetUnder(event);
    if (drag.isMoving) droppedAt = performance.now();
    if (target) tap(target); // while the card is still there, so that it flies on from the finger
    letGo();
  });
  addEventListener("pointercancel", letGo);
}
