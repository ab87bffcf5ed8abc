// What every page does: time zone, theme, menu, copy buttons and the installable app.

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
if (remembered("theme")) root.dataset.theme = remembered("theme");
navigator.serviceWorker?.register("/sw.js").catch(() => {});

async function copy(button) {
  const field = document.getElementById(button.dataset.copy);
  field.select();
  // A home network has no HTTPS, and so no clipboard API.
  if (navigator.clipboard) await navigator.clipboard.writeText(field.value);
  else document.execCommand("copy");
  button.textContent = button.dataset.done;
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-theme-switch]")) {
    root.dataset.theme = remembered("theme", getComputedStyle(root).colorScheme === "dark" ? "light" : "dark");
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

// A refusal comes with the fragment that says why. A whole page instead means we were signed out.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const { status, responseText } = detail.xhr;
  const opening = responseText.trimStart().slice(0, 60);
  if (/ id="(live|review)"/.test(opening)) {
    detail.shouldSwap = true;
    detail.isError = false;
  } else if (opening.startsWith("<!doctype") && status < 500 && !detail.target.hasAttribute("hx-select")) {
    detail.shouldSwap = false;
    location.assign(document.getElementById("socket")?.dataset.url ?? location.href);
  }
});

if (document.querySelector("[data-offline]") && location.pathname !== "/offline/") {
  setInterval(() => fetch("/healthz").then(({ ok }) => ok && location.reload(), () => {}), 3000);
}
