// A small socket that comes back by itself. Where none gets through, each retry doubles as a poll.

const RETRY_MS = 4000;
const SILENCE_MS = 50_000; // the server speaks at least every thirty seconds
const PASS_ENDED = 4401;

/** Null where the browser refuses one outright, as Safari 15 may. */
export function openSocket(query) {
  try {
    return new WebSocket(`${location.origin.replace("http", "ws")}/live/?${query}`);
  } catch {
    return null;
  }
}

/**
 * `hear` gets each message. `look(headers)` fetches what may have been missed, and resolves to the
 * answer, which brings a new pass if one is needed. Returns a function that hangs up.
 */
export function keepListening(query, hear, look) {
  let socket, timer;
  let isOver = false;
  const again = (work, delay) => (clearTimeout(timer), (timer = setTimeout(work, delay)));

  function hangUp() {
    clearTimeout(timer);
    if (socket) ((socket.onclose = socket.onmessage = null), socket.close());
  }

  async function retry(code) {
    hangUp();
    const answer = await look(code === PASS_ENDED ? { "X-Pass": "new" } : {}).catch(() => null);
    const pass = answer?.headers.get("X-Pass");
    if (pass) query.set("pass", pass);
    if (pass !== "") connect(); // an empty one means that they have signed out
  }

  function connect() {
    hangUp();
    if (isOver) return;
    socket = openSocket(query);
    again(retry, socket ? SILENCE_MS : RETRY_MS);
    if (!socket) return;
    socket.onmessage = ({ data }) => (again(retry, SILENCE_MS), hear(data));
    socket.onclose = ({ code }) => again(() => retry(code), RETRY_MS);
  }

  // After a sleep the line is often dead without knowing it.
  document.addEventListener("visibilitychange", () => document.hidden || retry());
  addEventListener("online", () => retry());
  connect();
  return () => ((isOver = true), hangUp());
}
