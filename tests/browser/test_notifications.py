"""What a page does with the browser's notifications and its push subscription."""

import json

import pytest

from tests.browser.staging import stage
from tests.push_service import PushService

pytestmark = [pytest.mark.stack, pytest.mark.browser, pytest.mark.notifies]
SUBSCRIBED = """
const key = new Uint8Array(65).buffer, toJSON = () => (%s);
PushManager.prototype.getSubscription = async () => ({ toJSON, options: { applicationServerKey: key } });
"""


def test_a_notification_goes_when_its_game_is_opened(visit, site):
    page = visit("notified", permissions=["notifications"])
    tables = [stage(site, "notified", "rival") for _ in range(2)]
    tags = [table.split("/")[2] for table in tables]
    page.goto("/rules/")
    show = "async tag => (await navigator.serviceWorker.ready).showNotification('turn', { tag })"
    shown = "async () => (await (await navigator.serviceWorker.ready).getNotifications()).map(n => n.tag)"
    for tag in tags:
        page.evaluate(show, tag)
    page.goto(tables[0])
    for _ in range(50):
        if page.evaluate(shown) != tags[1:]:
            page.wait_for_timeout(100)
    assert page.evaluate(shown) == tags[1:]


def test_a_changed_subscription_is_sent_again(visit, site):
    with PushService() as service:
        given = service.subscription()
    page = visit("renewer")
    for name in ("first", "second"):
        endpoint = f"https://fcm.googleapis.com/{name}"  # stored only: pushes are switched off
        keys = {"p256dh": given["p256dh"], "auth": given["auth"]}
        page.add_init_script(
            "{" + SUBSCRIBED % json.dumps({"endpoint": endpoint, "keys": keys}) + "}"
        )
        with page.expect_response("**/settings/push/"):
            page.goto("/rules/")
        stored = "print(*PushSubscription.objects.values_list('endpoint', flat=True))"
        assert site.python(stored) == endpoint
