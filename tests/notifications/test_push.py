import pytest

from games.notifications.channels import push
from games.notifications.models import Nudge, PushSubscription
from tests.helpers import client_of, move, start_game, url
from tests.positions import position
from tests.push_service import PushService


@pytest.fixture
def service(settings, ada, bo, clock):
    with PushService() as service:
        settings.PUSH_ORIGINS = [service.origin]
        assert client_of(bo).post("/settings/push/", service.subscription()).status_code == 204
        service.game = move(start_game(ada, bo, state=position("9")), "discard 9")
        yield service


def test_a_push_arrives_encrypted_and_signed_with_the_sites_key(service, clock, settings):
    clock.run(seconds=15)
    link, tag = settings.BASE_URL + url(service.game), service.game.id
    assert service.messages == [
        {"title": "Your turn against ada", "body": "ada discarded 9.", "url": link, "tag": tag}
    ]
    assert f"k={push.public_key()}" in service.requests[0][1]["Authorization"]
    assert (service.requests[0][1]["Urgency"], service.requests[0][1]["Topic"]) == ("high", tag)


@pytest.mark.parametrize(
    ("sender", "site", "contact"),
    [
        ("Queens <q@example.net>", "https://a.example.org", "mailto:q@example.net"),
        ("q@localhost", "https://a.example.org:8443", "https://a.example.org"),
        ("q@192.168.0.2", "http://192.168.0.2", "mailto:nobody@example.org"),
        ("q@nas", "https://nas.local", "mailto:nobody@example.org"),
    ],
)
def test_the_contact_is_one_that_push_services_take(
    service, clock, settings, sender, site, contact
):
    settings.DEFAULT_FROM_EMAIL, settings.BASE_URL = sender, site
    clock.run(seconds=15)
    assert push.contact() == contact and len(service.messages) == 1


def test_a_refused_push_is_not_tried_again(service, clock):
    service.status = 403
    clock.run(seconds=15)
    clock.run(hours=1)
    assert len(service.requests) == 1


@pytest.mark.parametrize("status", [404, 410])
def test_a_dead_subscription_is_removed(service, clock, status):
    service.status = status
    clock.run(seconds=15)
    assert not PushSubscription.objects.exists() and not Nudge.objects.get(kind="turn").due_at


@pytest.mark.parametrize("status", [500, 307])
def test_a_failed_push_is_retried_and_a_redirect_is_not_followed(service, clock, status):
    service.status = status
    clock.run(seconds=15)
    service.status = 201
    clock.run(seconds=10)
    assert [path for path, _ in service.requests] == ["/browser"] * 2
    assert len(service.messages) == 1


@pytest.mark.parametrize(
    ("endpoint", "known"),
    [
        ("https://fcm.googleapis.com/fcm/send/abc:def", True),
        ("https://updates.push.services.mozilla.com/wpush/v2/abc", True),
        ("https://jmt17.google.com/fcm/send/abc:def", True),
        ("https://web.push.apple.com/abc", True),
        ("https://wns2-par02p.notify.windows.com/w/?token=a%2b", True),
        ("http://fcm.googleapis.com/a", False),
        ("https://fcm.googleapis.com:8443/a", False),
        ("https://fcm.googleapis.com.example.org/a", False),
        ("https://fcm.googleapis.com@example.org/a", False),
        ("https://example.org\\@web.push.apple.com/a", False),
        ("https://example.org/.push.apple.com/a", False),
        ("https://notpush.apple.com/a", False),
        ("https://fcm.googleapis.com/a\r\nHost: b", False),
    ],
)
def test_only_the_browsers_push_services_are_known(endpoint, known):
    assert push.is_known_service(endpoint) is known


@pytest.mark.parametrize(
    "change", [{"endpoint": "https://example.org/a"}, {"p256dh": "A" * 87}, {"auth": "short"}]
)
def test_a_bad_subscription_is_refused(service, ada, change):
    assert (
        client_of(ada).post("/settings/push/", service.subscription("other") | change).status_code
        == 422
    )
    assert not ada.push_subscriptions.exists()
