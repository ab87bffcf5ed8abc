// Subscribes this browser to Web Push.

const button = document.getElementById("subscribe");
const status = document.getElementById("push-status");

async function subscribe() {
  if ((await Notification.requestPermission()) !== "granted") return button.dataset.failed;
  const { pushManager } = await navigator.serviceWorker.ready;
  await (await pushManager.getSubscription())?.unsubscribe(); // it may be for an older key
  const subscription = await pushManager.subscribe({
    userVisibleOnly: true,
    applicationServerKey: button.dataset.key,
  });
  const { endpoint, keys } = subscription.toJSON();
  const body = new URLSearchParams({
    endpoint,
    ...keys,
    csrfmiddlewaretoken: button.form.csrfmiddlewaretoken.value,
  });
  const response = await fetch(button.dataset.url, { method: "POST", body });
  if (response.status !== 204)
    return response.status === 422 ? response.text() : button.dataset.failed;
  if (button.dataset.then) location.assign(button.dataset.then);
  else button.form.push_nudges.checked = true;
  return button.dataset.done;
}

button.addEventListener("click", async () => {
  status.textContent = await subscribe().catch(() => button.dataset.failed);
});
