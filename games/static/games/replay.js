// Steps, scrubs and autoplays a replay, keeping an address for every ply.

import { openDialog } from "./dialogs.js";
import { all, byId, word } from "./dom.js";
import { write } from "./table/bubble.js";
import { isShowing, skip } from "./table/show.js";

const CHART = { left: 38, right: 352, width: 360 }; // as in stats/presenters/charts.py
const scrubber = byId("scrubber");
const perspective = byId("perspective");
const autoplay = byId("autoplay");
const last = Number(scrubber.max);
let timer;
let fetching = false;
let swaps = 0;

const wish = () => ({ ply: scrubber.value, seat: perspective.value });
const address = (ply, seat = perspective.value) => `?ply=${ply}${seat ? `&seat=${seat}` : ""}`;
const stops = (ply = Number(scrubber.value)) => ({
  first: 0,
  previous: Math.max(0, ply - 1),
  next: Math.min(last, ply + 1),
  last,
});
// From the markup, since a browser may put back what its controls held before a reload.
let shown = {
  ply: scrubber.defaultValue,
  seat: perspective.querySelector("[selected]")?.value ?? "",
};

/** One request at a time, and always for the newest wish, however fast someone scrubs. */
async function load() {
  const wanted = wish();
  if (fetching || (wanted.ply === shown.ply && wanted.seat === shown.seat)) return;
  fetching = true;
  const before = swaps;
  await htmx
    .ajax("GET", address(wanted.ply), {
      source: scrubber.closest("form").firstElementChild,
      target: "#stage",
    })
    .catch(() => {});
  fetching = false;
  if (swaps === before) return stayPut();
  shown = wanted;
  history.replaceState(null, "", address(shown.ply, shown.seat));
  load();
}

/** The table did not arrive, so the controls go back to the one that is still there. */
function stayPut() {
  setPlaying(false);
  perspective.value = shown.seat;
  point(shown.ply);
  const notice = Object.assign(document.createElement("p"), {
    className: "notice error",
    textContent: word("unsent"),
  });
  notice.setAttribute("role", "alert");
  skip();
  document.querySelector(".words .notice")?.remove();
  document.querySelector(".words").append(notice);
  write(byId("prompt"), notice.textContent);
}

function point(ply) {
  scrubber.value = ply;
  byId("ply-shown").textContent = scrubber.value;
  for (const link of all("[data-go]")) link.href = address(stops()[link.dataset.go]);
  const x = CHART.left + ((CHART.right - CHART.left) * scrubber.value) / Math.max(1, last);
  for (const cursor of all(".chart .cursor")) cursor.setAttribute("d", `M${x} 6V154`);
}

function go(ply) {
  point(ply);
  if (Number(scrubber.value) === last) setPlaying(false);
  load();
}

function setPlaying(on) {
  clearInterval(timer);
  autoplay.setAttribute("aria-pressed", on);
  if (!on) return;
  timer = setInterval(() => isShowing() || fetching || go(stops().next), 500);
  go(Number(scrubber.value) === last ? 0 : stops().next);
}

function jump(ply) {
  setPlaying(false);
  skip();
  go(ply);
}

byId("stage").addEventListener("morphed", () => swaps++);
scrubber.addEventListener("input", () => jump(scrubber.value));
perspective.addEventListener("change", () => go(scrubber.value));
autoplay.addEventListener("click", () =>
  setPlaying(autoplay.getAttribute("aria-pressed") !== "true"),
);

document.addEventListener("click", (event) => {
  const link = event.target.closest("[data-go], [data-seek]");
  const chart = event.target.closest("[data-seekable]");
  if (event.ctrlKey || event.metaKey || !(link || chart)) return;
  event.preventDefault();
  if (chart) {
    const { x, width } = chart.getBoundingClientRect();
    jump(
      Math.round(
        ((((event.clientX - x) / width) * CHART.width - CHART.left) / (CHART.right - CHART.left)) *
          last,
      ),
    );
  } else {
    const query = new URL(link.href).searchParams;
    perspective.value = query.get("seat") ?? perspective.value;
    jump(query.get("ply"));
  }
  if (!link?.dataset.go) scrollTo({ top: 0 });
});

// Left and right step even from the list of seats, which still has up and down.
document.addEventListener("keydown", (event) => {
  const stop = { ArrowLeft: "previous", ArrowRight: "next", Home: "first", End: "last" }[event.key];
  if (!stop || event.altKey || event.metaKey || event.target.matches("input") || openDialog())
    return;
  event.preventDefault();
  jump(stops()[stop]);
});
