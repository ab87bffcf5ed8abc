// Keeps the offline notice and what it needs. No game page is ever stored.
const CACHE = "{% get_static_prefix %}";
const ICON = "{% static 'games/icon-192.png' %}";
const KEPT = [
  "{% url 'offline' %}",
  "{% static 'games/site.css' %}",
  "{% static 'games/site.js' %}",
  "{% static 'games/icon-68.png' %}",
  "{% static 'django_htmx/htmx-2.min.js' %}",
  "{% static 'games/times.js' %}",
  "{% static 'games/requests.js' %}",
  "{% static 'games/fonts/fredoka-latin.woff2' %}",
];

self.addEventListener("install", (event) => {
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(KEPT)).then(() => self.skipWaiting()));
});

self.addEventListener("activate", (event) => {
  const dropOld = (names) => Promise.all(names.filter((name) => name !== CACHE && name !== "push").map((name) => caches.delete(name)));
  event.waitUntil(caches.keys().then(dropOld).then(() => self.clients.claim()));
});

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = new URL(request.url).pathname;
  if (request.mode === "navigate" && request.method === "GET") {
    event.respondWith(fetch(request).catch(() => caches.match(KEPT[0], { ignoreVary: true })));
  } else if (KEPT.includes(path)) {
    event.respondWith(caches.match(path, { ignoreVary: true }).then((kept) => kept || fetch(request)));
  }
});

self.addEventListener("push", (event) => {
  const { title, body, url, tag } = event.data.json();
  event.waitUntil(self.registration.showNotification(title, { body, tag, renotify: true, data: url, icon: ICON }));
});

self.addEventListener("pushsubscriptionchange", (event) => event.waitUntil(renew(event.newSubscription)));

async function renew(given) {
  const kept = await (await caches.open("push")).match("/renewal");
  if (!kept) return;
  const { csrfmiddlewaretoken, key } = await kept.json();
  const options = { userVisibleOnly: true, applicationServerKey: new Uint8Array(key) };
  const { endpoint, keys } = (given ?? (await self.registration.pushManager.subscribe(options))).toJSON();
  const body = new URLSearchParams({ endpoint, ...keys, csrfmiddlewaretoken, renewal: "yes" });
  await fetch("{% url 'subscribe' %}", { method: "POST", body });
}

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  const url = event.notification.data;
  const show = (tabs) => tabs.find((tab) => tab.url.split("?")[0] === url)?.focus() ?? self.clients.openWindow(url);
  event.waitUntil(self.clients.matchAll({ type: "window" }).then(show));
});
