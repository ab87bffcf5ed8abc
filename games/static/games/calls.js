// On any page, a circle's member is called to a game day's seat, also after their tablet slept.

import { keepListening } from "./listening.js";
import { isLeaving } from "./requests.js";

// A page that was opened after the call was opened on purpose, so `known` calls nobody.
const { pass, url, known } = document.querySelector("[data-pass]").dataset;

function goTo(seat) {
  if (seat && seat !== known && seat !== location.pathname && !isLeaving()) location.assign(seat);
}

async function look(headers = {}) {
  const answer = await fetch(url, { headers });
  if (answer.ok) goTo(await answer.text());
  return answer;
}

const lookQuietly = () => look().catch(() => {});

if (document.getElementById("socket")) {
  document.addEventListener("missed-signals", lookQuietly);
  document.addEventListener("morphed", () =>
    goTo(document.querySelector("[data-seat-at]")?.dataset.seatAt),
  );
} else {
  const hear = (said) => (said.startsWith("/") ? goTo(said) : said === "alive" || lookQuietly());
  keepListening(new URLSearchParams({ pass }), hear, look);
}
