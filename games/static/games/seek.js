// While a player waits for a game, any page that they open can call them to it.

const strip = document.getElementById("seek");
const { query, url, findUrl } = strip.dataset;
const RETRY_MS = 4000;
const shown = () => strip.firstElementChild.dataset;
const title = document.title;

async function look() {
  const answer = await fetch(`${url}?${new URLSearchParams({ at: location.pathname })}`);
  if (!answer.ok) return;
  const page = new DOMParser().parseFromString(await answer.text(), "text/html");
  const [fresh, old] = [page.body.firstElementChild, { ...shown() }];
  if (fresh.dataset.state === old.state && fresh.dataset.table === old.table) return;
  strip.replaceChildren(fresh);
  htmx.process(strip);
  const words = fresh.matches("[hidden], .missed")
    ? ""
    : fresh.querySelector("b")?.textContent.trim();
  if (words) document.title = `● ${words}`;
  else if (old.table && old.table !== location.pathname) document.title = title;
  // Our table closed because the other player did not answer, or the wait itself is over.
  const isOver = fresh.matches(".ended, .missed");
  document.getElementById("find")?.toggleAttribute("hidden", !isOver);
  const hasLostTable = old.table === location.pathname && old.table !== fresh.dataset.table;
  if (location.pathname === findUrl ? isOver : hasLostTable && !isOver) location.replace(findUrl);
}

function listen() {
  const socket = new WebSocket(`${location.origin.replace("http", "ws")}/live/?${query}`);
  const isOver = () => strip.querySelector(".ended") !== null;
  socket.onmessage = () => (isOver() ? socket.close() : look().catch(() => {}));
  socket.onclose = () => isOver() || setTimeout(() => (look().catch(() => {}), listen()), RETRY_MS);
}

listen();
