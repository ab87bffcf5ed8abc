// Keeps this browser's pushes true: the site knows its address, and what was dealt with goes away.

import { remembered } from "./site.js";

const { reader, subscribeUrl } = document.body.dataset;
const registration = navigator.serviceWorker?.getRegistration();

/** A push service may change the address at any time, and a sign-out makes the site forget it. */
async function renew() {
  const subscription = await (await registration)?.pushManager?.getSubscription();
  if (!subscription) return;
  const { endpoint, keys } = subscription.toJSON();
  const csrfmiddlewaretoken = document.querySelector("[name=csrfmiddlewaretoken]").value;
  const sign = document.cookie.match(/csrftoken=(\w{8})/)?.[1]; // it changes with each sign-in
  const told = [reader, sign, endpoint, new Date().toDateString()].join(" ");
  if (remembered("push") === told) return;
  // The service worker needs these to do the same while no page is open.
  const key = [...new Uint8Array(subscription.options.applicationServerKey)];
  await (
    await caches.open("push")
  ).put("/renewal", new Response(JSON.stringify({ csrfmiddlewaretoken, key })));
  const body = new URLSearchParams({ endpoint, ...keys, csrfmiddlewaretoken, renewal: "yes" });
  if ((await fetch(subscribeUrl, { method: "POST", body })).status === 204)
    remembered("push", told);
}

async function tidy() {
  const { game, waitingGames } = document.getElementById("live")?.dataset ?? {};
  if (document.hidden || !(game || waitingGames !== undefined)) return;
  for (const notification of (await (await registration)?.getNotifications?.()) ?? []) {
    if (game ? notification.tag === game : !waitingGames.includes(notification.tag))
      notification.close();
  }
}

if (reader) {
  const quietly = (work) => () => work().catch(() => {});
  for (const sign of ["htmx:afterSettle", "visibilitychange"])
    document.addEventListener(sign, quietly(tidy));
  quietly(tidy)();
  quietly(renew)();
}
