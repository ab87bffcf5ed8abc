// Keeps #live up to date: a WebSocket brings a player's table, or says when htmx should fetch.

import { openSocket } from "./listening.js";
import { STATIC_URL, isLeaving } from "./requests.js";

const SILENCE_MS = 50_000; // the server speaks at least every thirty seconds
const ANSWER_MS = 1500; // then the answer may be lost, and the signal is all that we get
const PASS_ENDED = 4401;
const TOO_MANY_STREAMS = 4429;

const { url } = document.getElementById("socket").dataset;
const query = new URLSearchParams(document.getElementById("socket").dataset.query);
if (!query.get("pass")) query.delete("pass");
query.set("static", STATIC_URL);
if (document.getElementById("socket").dataset.seenUrl) {
  query.set("versions", 1);
  if (window.DecompressionStream) query.set("push", document.documentElement.lang);
  if (new URLSearchParams(location.search).has("story")) query.set("story", 1);
}
const banner = document.getElementById("connection");
const shownVersion = () => Number(document.getElementById("live").dataset.version ?? NaN);

let socket, silence, reconnection, pressed;
let failures = 0;
let fetching = false;
let posting = 0;
let needsPass = false;
let wanted = null; // the newest version we have heard of; Infinity if we do not know it
let pushed = null; // the newest table that came over the socket, until it is shown

/** Fetches the page's part at once, and resolves to whether that worked. */
export async function fetchNow() {
  const known = new URLSearchParams(location.search);
  if (shownVersion() >= 0) known.set("version", shownVersion());
  const headers = needsPass ? { "X-Pass": "new" } : {};
  // htmx queues the requests of one element, so each has its own.
  const source = document.getElementById("socket").appendChild(document.createElement("i"));
  let failed = false;
  source.addEventListener("htmx:responseError", () => (failed = true));
  await htmx
    .ajax("GET", `${url}?${known}`, { source, target: "#stage", headers })
    .catch(() => (failed = true));
  source.remove();
  const isOpen = socket?.readyState === WebSocket.OPEN;
  // A lost socket is tried again anyway, and after a restart it is far cheaper than a fetch.
  if (failed && (isOpen || needsPass)) setTimeout(refresh, 2000);
  if (failed || isOpen || !socket) banner.textContent = failed ? banner.dataset.lost : "";
  return !failed;
}

async function takePush(frame) {
  const text = await new Response(
    // eslint-disable-next-line compat/compat -- only a browser that has it asks for pushes
    frame.stream().pipeThrough(new DecompressionStream("deflate")),
  ).text();
  const version = parseInt(text, 10);
  if (version > (pushed?.version ?? 0))
    pushed = { version, html: text.slice(text.indexOf("\n") + 1) };
  refresh(version);
}

function showPushed() {
  const { version, html } = pushed;
  pushed = null;
  if (version <= shownVersion()) return;
  const token = document.querySelector("[name=csrfmiddlewaretoken]").value;
  const stage = document.getElementById("stage");
  const withToken = html.replaceAll('value="of-the-page"', `value="${token}"`);
  htmx.swap(stage, withToken, { swapStyle: "morph", settleDelay: 0 }, { contextElement: stage });
}

async function catchUp() {
  if (fetching || posting || pressed || wanted === null) return;
  // A second tap must find the form that the first one sent, with its key.
  if (isLeaving()) return void setTimeout(catchUp, 500);
  if (pushed) showPushed();
  const version = wanted;
  wanted = null;
  if (version <= shownVersion()) return;
  fetching = true;
  await fetchNow();
  fetching = false;
  catchUp();
}

export function refresh(version = Infinity) {
  wanted = Math.max(wanted ?? 0, version);
  catchUp();
}

function goTo(seat) {
  if (seat && seat !== location.pathname && !isLeaving()) location.assign(seat);
}

const noteGap = () => document.dispatchEvent(new Event("missed-signals"));

function connect() {
  clearTimeout(reconnection);
  const isBack = socket !== undefined;
  socket = openSocket(query);
  if (isBack && (!socket || failures > 1)) noteGap();
  if (!socket) return lose();
  const before = shownVersion();
  socket.onopen = () => isBack && noteGap();
  socket.onclose = ({ code }) => lose(code);
  socket.onmessage = ({ data }) => {
    failures = 0;
    banner.textContent = "";
    expectWord();
    if (data instanceof Blob) takePush(data).catch(() => refresh());
    else if (data.startsWith("/")) goTo(data);
    else if (Number(data) < before) refresh();
    else if (data !== "alive") refresh(Number(data) || Infinity);
  };
  expectWord();
}

function expectWord() {
  clearTimeout(silence);
  silence = setTimeout(lose, SILENCE_MS);
}

function hangUp() {
  clearTimeout(silence);
  clearTimeout(reconnection);
  if (!socket) return;
  socket.onclose = socket.onmessage = null;
  socket.close();
}

function lose(code) {
  hangUp();
  if (code === PASS_ENDED) {
    // The answer brings a new pass or, if the session is over, the way to sign in.
    needsPass = true;
    reconnection = setTimeout(refresh, Math.min(4000, 200 * 2 ** failures++));
    return;
  }
  const crowded = code === TOO_MANY_STREAMS;
  if (socket || !navigator.onLine)
    banner.textContent = crowded ? banner.dataset.crowded : banner.dataset.lost;
  // Where sockets cannot get through at all, each retry doubles as a poll.
  if (navigator.onLine && (failures++ > 1 || crowded || !socket)) refresh();
  reconnection = setTimeout(
    connect,
    crowded ? 15_000 : Math.min(4000, 400 * 2 ** failures) * (0.5 + Math.random()),
  );
}

document.addEventListener("htmx:beforeOnLoad", ({ detail }) => {
  const pass = detail.xhr.getResponseHeader("X-Pass");
  if (!pass) return;
  needsPass = false;
  query.set("pass", pass);
  hangUp();
  connect();
});

addEventListener("offline", () => lose());
addEventListener("online", () => (hangUp(), connect()));
addEventListener("pagehide", hangUp);
addEventListener("pageshow", ({ persisted }) => persisted && connect());
document.addEventListener("visibilitychange", () => document.hidden || (refresh(), noteGap()));

// Replacing a card between finger down and finger up would lose the tap.
function release(delay) {
  clearTimeout(pressed);
  pressed = setTimeout(() => ((pressed = null), catchUp()), delay);
}
addEventListener("pointerdown", () => release(1500));
for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => release(60));
addEventListener("click", () => release(0));

// The signal for our own move arrives before its answer, which brings the same table.
document.addEventListener("htmx:beforeRequest", ({ detail }) => {
  detail.xhr.askedAt = shownVersion();
  if (detail.requestConfig.verb !== "post") return;
  posting++;
  new Promise((resolve) => {
    detail.xhr.addEventListener("loadend", resolve);
    setTimeout(resolve, ANSWER_MS);
  }).then(() => (posting--, catchUp()));
});

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (!detail.shouldSwap || detail.target.id !== "stage") return;
  const version = Number(detail.xhr.getResponseHeader("X-Version") ?? NaN);
  const isUpdate = detail.requestConfig.verb === "get";
  if (version < detail.xhr.askedAt) location.reload(); // no late answer: a backup was restored
  if (version < shownVersion() || (isUpdate && version === shownVersion()))
    detail.shouldSwap = false;
});

connect();
