// What opens over the table: a card's meaning, a seat's queens, the drawer, talk and options.

import { close, open } from "../dialogs.js";
import { all, artOf, byId, card, faceOf, has, isNumber, make, one, textOf, word } from "../dom.js";
import { faceAt } from "./board.js";
import { say } from "./voice.js";

const SPEECH_MS = 4000;

export function explain(thing) {
  const { about } = thing.dataset;
  const picture = { bed: "green-back", draw: "red-back" }[about];
  one("#explanation .fan").replaceChildren(
    picture ? card(picture) : card(about, about === "king" ? artOf(thing) : about),
  );
  byId("explanation-text").textContent = textOf(byId(`about-${about}`));
  if (has("products") && isNumber(about)) byId("explanation-text").append(` ${word("products")}`);
  open("explanation");
  say(byId("explanation-text").textContent);
}

/** Never beside a queen who is being aimed at, where a slip would send it. */
function offerReport(place) {
  const form = byId("report-form");
  if (!form) return;
  one(".close-up").after(form);
  form.hidden = !place.dataset.person || one(".target", place) !== null;
  form.elements.seat.value = place.dataset.person;
}

export function showQueens(place, tap) {
  const buttons = all(".queen[id]", place).map((queen) => {
    const name = byId(`about-${queen.dataset.queen}`).dataset.name;
    const button = make(
      "button",
      "card royal",
      ...faceOf(queen.dataset.queen),
      make("span", "caption", name),
    );
    button.classList.toggle("target", queen.matches(".target"));
    button.append(...all(".advised, .finger", queen).map((mark) => mark.cloneNode(true)));
    button.dataset.closeUp = queen.dataset.queen;
    button.onclick = () => {
      close();
      if (place.contains(queen)) tap(queen);
    };
    return button;
  });
  byId("close-up-title").textContent = one(".peek", place).getAttribute("aria-label");
  one(".close-up").replaceChildren(...buttons);
  offerReport(place);
  open("close-up");
  say(textOf(byId(one(".target", place) ? "prompt" : "close-up-title")));
}

export function speech(number, content, ms) {
  const bubble = make("div", "speech", ...content);
  byId(`speech-${number}`)?.remove();
  bubble.id = `speech-${number}`;
  bubble.setAttribute("aria-hidden", "true");
  document.body.append(bubble);
  // To the right of the face if it can be, since that is still the speaker's seat.
  const face = faceAt(number).getBoundingClientRect();
  const room = innerWidth - face.right - 12;
  if (room > 110) bubble.style.maxWidth = `${Math.min(room, 190)}px`;
  else bubble.classList.add("leftward");
  const left = room > 110 ? face.right + 8 : face.left - 8 - bubble.offsetWidth;
  bubble.style.transform = `translate(${Math.max(4, left)}px, ${face.top}px)`;
  setTimeout(() => bubble.remove(), ms);
}

export function speak(remark) {
  const { by, text } = remark.dataset;
  speech(by, [remark.firstElementChild.cloneNode(true), text], SPEECH_MS);
  say(textOf(remark), { isNews: true });
}

export function setDrawer(isOpen) {
  const hadFocus = byId("drawer")?.contains(document.activeElement);
  document.body.classList.toggle("drawer-open", isOpen);
  byId("open-drawer").setAttribute("aria-expanded", isOpen);
  if (isOpen && !hadFocus) byId("drawer").focus({ preventScroll: true });
  if (!isOpen && hadFocus) byId("open-drawer").focus();
}

document.addEventListener("click", ({ target, isTrusted }) => {
  const isOpen = document.body.matches(".drawer-open");
  if (target.closest("#open-drawer")) setDrawer(!isOpen);
  else if (isTrusted && (target.closest("#close-drawer") || (isOpen && !target.closest("#drawer"))))
    setDrawer(false);
});
document.addEventListener("change", ({ target }) => target.id === "move" && setDrawer(true));
document.addEventListener("keydown", ({ key }) => key === "Escape" && setDrawer(false));

// A sheet stays open until the server has taken its form, and says so if it has not.
document.addEventListener("htmx:afterRequest", ({ detail: { elt: form, xhr } }) => {
  if (!form.matches(".dialog form")) return;
  if (xhr.status === 200) {
    for (const input of all("input", form)) input.defaultChecked = input.checked;
    return close();
  }
  if (form.id !== "note-form") form.reset(); // what was typed can be mended and sent again
  one(".problem", form).textContent =
    (xhr.getResponseHeader("X-Fragment") && textOf(one(".notice.error"))) || word("unsent");
});
