// Sheets that open over the page. Safari 15 has neither <dialog> nor `popover`.

import { all, byId, one, settle } from "./dom.js";

let opener;

export const openDialog = () => one(".dialog.open");
const controls = (dialog) =>
  all("a, button, input, summary", dialog).filter((control) => control.offsetWidth);

export function open(id) {
  close();
  opener = document.activeElement;
  byId(id).classList.add("open");
  controls(byId(id))[0].focus();
}

/** Whatever was not saved goes back to what is. */
export function close() {
  const dialog = openDialog();
  if (!dialog) return;
  dialog.classList.remove("open");
  settle("felt", 350); // or the twin of the tap that closed it could play what lies beneath
  for (const form of all("form", dialog)) form.reset();
  for (const problem of all(".problem", dialog)) problem.textContent = "";
  for (const folded of all("details", dialog)) folded.open = false;
  opener?.focus({ preventScroll: true });
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("[data-opens], [data-closes]");
  if (link) event.preventDefault();
  if (link?.dataset.opens) open(link.dataset.opens);
  else if (link || (event.target.matches(".dialog") && event.detail < 2)) close();
});

document.addEventListener("keydown", (event) => {
  const dialog = openDialog();
  if (!dialog) return;
  if (event.key === "Escape") {
    event.stopImmediatePropagation();
    close();
  } else if (event.key === "Tab") {
    const stops = controls(dialog);
    if (event.shiftKey) stops.reverse();
    if (document.activeElement !== stops.pop() && dialog.contains(document.activeElement)) return;
    event.preventDefault();
    stops[0]?.focus();
  }
});
