// What every page does: time zone, theme, menu, copy buttons and the installable app.

import "./requests.js";

const root = document.documentElement;

/** Storage can be switched off, and then a choice lasts for this page only. */
export function remembered(key, value) {
  try {
    if (value !== undefined) localStorage.setItem(key, value);
    return localStorage.getItem(key);
  } catch {
    return value ?? null;
  }
}

document.cookie = `zone=${Intl.DateTimeFormat().resolvedOptions().timeZone}; path=/; max-age=31536000; samesite=lax`;
if (remembered("theme")) setTheme(remembered("theme"));
navigator.serviceWorker?.register("/sw.js").catch(() => {});

/** The cookie lets the server send the next page in the same theme, with no flash of the other. */
function setTheme(theme) {
  root.dataset.theme = remembered("theme", theme);
  document.cookie = `theme=${theme}; path=/; max-age=31536000; samesite=lax`;
}

if (!CSS.supports("height: 100dvh")) {
  const measure = () => root.style.setProperty("--window", `${innerHeight}px`);
  addEventListener("resize", measure);
  measure();
}

/** A home network has no HTTPS, and so no clipboard API; a chat app's browser may refuse it. */
async function copy(button, field) {
  field.select();
  const copied = await Promise.resolve()
    .then(() => navigator.clipboard.writeText(field.value))
    .then(
      () => true,
      () => document.execCommand("copy"),
    );
  button.lastChild.textContent = copied ? button.dataset.done : button.dataset.failed;
}

/** Where the system has no share sheet, the link is copied. */
async function share(button) {
  const { share: url, text } = button.dataset;
  try {
    return await navigator.share({ text, url });
  } catch (error) {
    if (["AbortError", "InvalidStateError"].includes(error.name)) return; // closed, or still open
  }
  const field = Object.assign(document.createElement("textarea"), {
    className: "sr",
    value: "copiesText" in button.dataset ? `${text}\n${url}` : url,
    readOnly: true,
  });
  button.after(field);
  await copy(button, field);
  field.remove();
  button.focus();
}

function reveal(button) {
  const field = document.getElementById(button.dataset.reveals);
  field.type = field.type === "password" ? "text" : "password";
  button.setAttribute("aria-pressed", field.type === "text");
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  const wants = button?.dataset ?? {};
  if ("themeSwitch" in wants)
    setTheme(getComputedStyle(root).colorScheme === "dark" ? "light" : "dark");
  if (wants.copy) copy(button, document.getElementById(wants.copy));
  if ("prints" in wants) print();
  if (wants.ticks)
    for (const box of button.closest("fieldset").querySelectorAll("input"))
      box.checked = wants.ticks === "all";
  if (wants.reveals) reveal(button);
  if (wants.share) {
    event.preventDefault();
    share(button);
  }
  if (!event.target.closest(".menu")) document.querySelector(".menu")?.removeAttribute("open");
});

document.addEventListener("keydown", ({ key }) => {
  const menu = document.querySelector(".menu[open]");
  if (key !== "Escape" || !menu) return;
  menu.open = false;
  menu.querySelector("summary").focus();
});

if (document.querySelector("[data-offline]") && location.pathname !== "/offline/") {
  setInterval(
    () =>
      fetch("/healthz").then(
        ({ ok }) => ok && location.reload(),
        () => {},
      ),
    3000,
  );
}
