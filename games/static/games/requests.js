// How every page talks to the server: for whom it asks, what it shows, and one tap for one wish.

const PASSING = [408, 413, 429]; // refusals that a reload would not mend
const SECOND_TAP_MS = 8000;
const { reader } = document.body.dataset;
const address = () => location.pathname + location.search;
const loadedAt = address();
let sent = null; // the form whose answer will replace this page

export const STATIC_URL = new URL("..", import.meta.url).pathname; // an upgrade changes it
export const headers = {
  "X-Language": document.documentElement.lang,
  ...(reader && { "X-Reader": reader }),
};
export const isLeaving = () => sent !== null;

function renewKeys(scope) {
  for (const key of scope.querySelectorAll("[name=repeat_token]"))
    key.value = crypto.getRandomValues(new Uint32Array(2)).join("");
}

document.addEventListener("htmx:configRequest", ({ detail }) =>
  Object.assign(detail.headers, headers, { "X-Static": STATIC_URL }),
);

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const { xhr } = detail;
  if (xhr.getResponseHeader("X-Fragment")) {
    detail.shouldSwap = true;
    detail.isError = false;
  } else if (xhr.status >= 400 && xhr.status < 500 && !PASSING.includes(xhr.status)) {
    location.assign(document.getElementById("socket")?.dataset.url ?? address());
  }
});

// A form that outlives its answer, such as table talk, may be sent again on purpose.
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.successful && detail.elt.matches("form")) renewKeys(detail.elt);
});

addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.method !== "post") return;
  if (sent === form) return event.preventDefault();
  // A replay and the lesson change their address as they go.
  if (form.id === "menu-form" && address() !== loadedAt) form.elements.next.value = address();
  if (reader && form.id !== "menu-form" && !form.elements.reader) {
    form.append(
      Object.assign(document.createElement("input"), {
        type: "hidden",
        name: "reader",
        value: reader,
      }),
    );
  }
  sent = form;
  setTimeout(() => (sent = null), SECOND_TAP_MS); // the wait may have been given up
});

addEventListener("pageshow", ({ persisted }) => {
  sent = null;
  if (persisted) renewKeys(document);
});

document.addEventListener("click", ({ target }) => {
  const link = target.closest("[data-comes-back]");
  if (link && address() !== loadedAt) link.search = new URLSearchParams({ next: address() });
});

// Whom a nudge was for must not travel on when this address is shared.
const here = new URL(location);
if (here.searchParams.has("for") && !document.getElementById("carry-on")) {
  here.searchParams.delete("for");
  history.replaceState(null, "", here);
}
