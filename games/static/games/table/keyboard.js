// The table by keyboard. Only the player's own key moves the focus on; an update never does.

import { all, byId, live, one } from "../dom.js";

const STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };
let usesKeyboard = false;

const focus = (element) => element?.focus({ preventScroll: true });

export function focusNext(pressed) {
  const next = one("#do-confirm:not([hidden]), #do-play:not([hidden]), .bed.target, .queen.target");
  focus(next ?? (pressed.hidden ? byId("prompt") : pressed));
}

/** If what had the focus has gone, it goes where Enter does nothing. */
export function rescueFocus(focused) {
  if (!usesKeyboard) return;
  const wasAtTheTable =
    focused === document.body || !focused.isConnected || byId("felt").contains(focused);
  if (wasAtTheTable && byId("result")) focus(byId("result"));
  else if (wasAtTheTable && (!live().contains(focused) || focused.hidden)) focus(byId("prompt"));
}

export function stepWithArrows(event) {
  const step = STEPS[event.key];
  if (!step || byId("controls")) return;
  const targets = all(".bed.target, .queen.target");
  const group = event.target.matches(".held") || !targets.length ? all(".held") : targets;
  const index = group.indexOf(event.target);
  event.preventDefault();
  focus(group[index < 0 ? 0 : (index + step + group.length) % group.length]);
}

addEventListener("keydown", () => (usesKeyboard = true), true);
addEventListener("pointerdown", () => (usesKeyboard = false), true);
