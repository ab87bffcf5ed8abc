"""Whatever ends a session ends what hung on it."""

import asyncio
import re
from unittest import mock

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from django.urls import reverse

from accounts.models import User
from accounts.sessions import SessionStore, are_still_there, opens
from games.notifications.models import PushSubscription
from games.notifications.services import subscriptions
from games.people.services import deletion
from games.play.services import invitations, sweep
from games.play.services.options import Options
from sleepingqueens.runtime.live.hub import PASS_ENDED
from sleepingqueens.runtime.live.topics import make_pass, open_pass
from tests.circles.helpers import make_circle
from tests.helpers import client_of, fresh, make_user, move, new_hub, start_game, url
from tests.positions import position
from tests.push_service import PushService
from tools.visitor import PASSWORD

NEW_PASSWORD = {"oldpassword": PASSWORD, "password1": "second secret", "password2": "second secret"}


def as_admin(action, user):
    admin = User.objects.filter(is_staff=True).first() or make_user(
        "root", is_staff=True, is_superuser=True
    )
    fields = {"action": action, "_selected_action": user.pk}
    return client_of(admin).post("/admin/accounts/user/", fields, follow=True)


ENDINGS = {
    "signing out": lambda client, user: client.post("/accounts/logout/"),
    "a new password elsewhere": lambda client, user: client_of(user).post(
        "/accounts/password/change/", NEW_PASSWORD
    ),
    "a suspension that was lifted": lambda client, user: [
        as_admin(a, user) for a in ("suspend", "reinstate")
    ],
}


@pytest.fixture
def service(settings, clock):
    with PushService() as service:
        settings.PUSH_ORIGINS = [service.origin]
        yield service


def pushed_to(service, clock, user):
    move(
        start_game(make_user("zed"), User.objects.get(pk=user.pk), state=position("9")), "discard 9"
    )
    clock.run(seconds=15)
    return {path for path, _ in service.requests}


@pytest.mark.parametrize("ending", [*ENDINGS, "expiry"])
def test_a_browser_gets_no_push_after_its_session(service, clock, ada, ending):
    client = client_of(ada)
    client.post("/settings/push/", service.subscription())
    clock.wait(days=181) if ending == "expiry" else ENDINGS[ending](client, ada)
    assert pushed_to(service, clock, ada) == set()
    assert client.get("/settings/").status_code == 302


def test_a_member_who_keeps_coming_stays_signed_in_and_keeps_their_pushes(
    service, clock, ada, client, settings
):
    client.post("/accounts/login/", {"login": "ada", "password": PASSWORD})
    client.post("/settings/push/", service.subscription())
    for _visit in range(3):
        clock.wait(days=170)
        cookie = client.get("/settings/").cookies[settings.SESSION_COOKIE_NAME]
        assert cookie["max-age"] == 180 * 86400
        assert settings.SESSION_COOKIE_NAME not in client.get("/settings/").cookies
    assert pushed_to(service, clock, ada) == {"/browser"}


def test_a_childs_year_is_not_renewed(clock, ada, client):
    child = make_circle(ada, kids=["Mia"]).members.exclude(user=ada).get()
    client.post(reverse("card", args=[child.card]))
    clock.wait(days=364)
    assert client.get("/settings/").status_code == 200
    clock.wait(days=2)
    assert client.get("/settings/").status_code == 302


def test_the_browsers_that_stay_signed_in_keep_their_pushes(service, clock, ada):
    phone, tablet = client_of(ada), client_of(ada)
    phone.post("/settings/push/", service.subscription("phone"))
    tablet.post("/settings/push/", service.subscription("tablet"))
    tablet.post("/accounts/logout/")
    phone.post("/accounts/password/change/", NEW_PASSWORD)
    assert pushed_to(service, clock, ada) == {"/phone"}


def test_a_subscription_of_no_known_session_lasts_until_a_sign_out(service, clock, ada):
    subscriptions.subscribe(user=ada, **service.subscription())
    assert pushed_to(service, clock, ada) == {"/browser"}
    client_of(ada).post("/accounts/logout/")
    assert not PushSubscription.objects.exists()


@pytest.mark.parametrize("ending", [*ENDINGS, "deletion"])
def test_a_socket_closes_with_its_session_and_its_pass_opens_no_other(ada, ending):
    client = client_of(ada)
    query = re.search(r'pass=([^"]+)"', client.get("/").text)[1]
    hub = new_hub(lambda held: all(are_still_there([held[:2]]).values()))
    end = ENDINGS.get(ending, lambda client, user: deletion.delete_account(user))

    async def listen(sent):
        incoming = asyncio.Queue()
        incoming.put_nowait({"type": "websocket.connect"})
        scope = {"path": "/live/", "query_string": f"pass={query}".encode()}
        task = asyncio.create_task(hub(scope, incoming.get, sent.put))
        await sent.get()
        return task

    async def story():
        sent = asyncio.Queue()
        sockets = [await listen(sent)]
        assert (await sent.get())["text"] == "changed"
        with mock.patch("games.play.jobs.recheck_sockets") as announced:
            await sync_to_async(end)(client, ada)
        announced.assert_called_with(ada.pk)
        hub.deliver(f"session:{ada.pk}")
        assert (await sent.get())["code"] == PASS_ENDED
        sockets.append(await listen(sent))
        assert (await sent.get())["code"] == PASS_ENDED

    async_to_sync(story)()


def test_many_passes_are_checked_in_two_queries(ada, bo, django_assert_num_queries):
    passes = [(str(user.pk), client_of(user).session.session_key[:12]) for user in (ada, bo, bo)]
    with django_assert_num_queries(2):
        assert are_still_there(passes) == dict.fromkeys(passes, True)
    borrowed, ended = (str(ada.pk), passes[1][1]), (str(bo.pk), "gone")
    untagged = [(str(user.pk), "") for user in (ada, bo)]
    assert list(are_still_there([borrowed, ended, *untagged]).values()) == [False] * 4


def test_a_pass_expires(clock):
    given = make_pass(7, "abc")
    clock.wait(hours=10)
    assert open_pass(given)[:2] == ("7", "abc")
    clock.wait(hours=2)
    assert open_pass(given) is None


def test_a_suspension_is_confirmed_and_counts_as_leaving(ada, bo, cy):
    game = start_game(ada, bo)
    table = invitations.open_table(host=ada, options=Options(2), bots=[], invitees=["cy"])
    assert "taken out of their games: ada." in as_admin("suspend", ada).text
    assert fresh(game).seat_of(ada.pk).has_left and fresh(game).bot_to_move
    assert client_of(cy).post(url(table, "join/")).status_code == 409


def test_unticking_active_or_a_bare_update_counts_as_leaving_too(ada, bo, cy, admin_client):
    game = start_game(ada, bo, cy)
    admin_client.post(
        f"/admin/accounts/user/{ada.pk}/change/", {"username": "ada", "avatar": "cat"}
    )
    assert len(fresh(game).people) == 2
    User.objects.filter(pk=bo.pk).update(is_active=False)
    sweep.tidy()
    assert [seat.user for seat in fresh(game).people] == [cy]


def test_a_session_that_was_just_read_still_ends_with_the_sites_key(ada, settings):
    key, old_hash = client_of(ada).session.session_key, ada.get_session_auth_hash()
    assert opens(key, ada)
    settings.SECRET_KEY = "another key " * 4
    assert SessionStore(key).load() == {} and ada.get_session_auth_hash() != old_hash


def test_what_a_request_changes_in_its_session_and_does_not_save_is_gone(db):
    session = SessionStore()
    session["seen"] = []
    session.create()
    SessionStore(session.session_key)["seen"].append("a game")
    assert SessionStore(session.session_key)["seen"] == []
