// While a player waits for a game, any page that they open can call them to it.

import { keepListening } from "./listening.js";

const strip = document.getElementById("seek");
const { query, url, findUrl } = strip.dataset;
const shown = () => strip.firstElementChild.dataset;
const title = document.title;

async function look(headers = {}) {
  const answer = await fetch(`${url}?${new URLSearchParams({ at: location.pathname })}`, {
    headers,
  });
  if (answer.ok) show(await answer.text());
  if (strip.querySelector(".ended")) hangUp();
  return answer;
}

function show(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  const [fresh, old] = [page.body.firstElementChild, { ...shown() }];
  if (fresh.dataset.state === old.state && fresh.dataset.table === old.table) return;
  strip.replaceChildren(fresh);
  htmx.process(strip);
  const words = fresh.matches("[hidden], .over")
    ? ""
    : fresh.querySelector("b")?.textContent.trim();
  if (words) document.title = `● ${words}`;
  else if (old.table && old.table !== location.pathname) document.title = title;
  // Our table closed because the other player did not answer, or the wait itself is over.
  const isOver = fresh.matches(".ended, .over");
  document.getElementById("find")?.toggleAttribute("hidden", !isOver);
  const hasLostTable = old.table === location.pathname && old.table !== fresh.dataset.table;
  if (location.pathname === findUrl || (hasLostTable && !isOver)) location.replace(findUrl);
}

const hear = (said) => said === "alive" || look().catch(() => {});
const hangUp = keepListening(new URLSearchParams(query), hear, look);
