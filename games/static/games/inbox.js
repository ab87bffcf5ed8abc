// The inbox keeps its count in the tab's title and on the app's icon.

import "./morph.js";
import { refresh } from "./live.js";

function showCount() {
  const count = Number(document.getElementById("live").dataset.count);
  document.title = (count ? `(${count}) ` : "") + document.title.replace(/^\(\d+\) /, "");
  if (navigator.setAppBadge) navigator.setAppBadge(count).catch(() => {});
}

document.addEventListener("htmx:afterSettle", showCount);
setInterval(() => document.hidden || refresh(), 60_000); // the times left run down
showCount();

// The rules that are picked for a game against bots go to a game with people too.
document.querySelector(".presets")?.addEventListener("change", ({ currentTarget }) => {
  const picked = [...currentTarget.querySelectorAll(":checked")].map(({ name, value }) => [
    name,
    value,
  ]);
  const [friends, here] = ["with-friends", "on-this-device"].map((id) =>
    document.getElementById(id),
  );
  if (!friends) return;
  for (const [name, value] of picked) friends.form.elements[name].value = value;
  here.search = new URLSearchParams(picked);
});
