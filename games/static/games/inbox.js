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
