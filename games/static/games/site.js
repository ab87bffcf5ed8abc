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

async function copy(button) {
  const field = document.getElementById(button.dataset.copy);
  field.select();
  // A home network has no HTTPS, and so no clipboard API; a chat app's browser may refuse it.
  const copied = await Promise.resolve()
    .then(() => navigator.clipboard.writeText(field.value))
    .then(
      () => true,
      () => document.execCommand("copy"),
    );
  button.textContent = copied ? button.dataset.done : button.dataset.failed;
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-theme-switch]")) {
    setTheme(getComputedStyle(root).colorScheme === "dark" ? "light" : "dark");
  }
  if (target.closest("[data-copy]")) copy(target.closest("[data-copy]"));
  if (!target.closest(".menu")) document.querySelector(".menu")?.removeAttribute("open");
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
