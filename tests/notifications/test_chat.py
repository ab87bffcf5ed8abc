"""Reminders in a chat app."""

import logging
from datetime import time

import pytest
from django.db import transaction

from accounts.models import User
from games.notifications import chat_addresses
from games.notifications.selectors import can_be_nudged
from games.people.services import deletion
from games.play.refusals import Invalid
from games.play.services import notes
from tests.chat_service import PATHS, ChatService
from tests.circles.helpers import make_circle
from tests.helpers import client_of, move, start_game, url
from tests.people.helpers import a_class, a_guest, merge, now
from tests.play.test_secrets import change_secrets
from tests.positions import position

pytestmark = pytest.mark.django_db
every_app = pytest.mark.parametrize("app", PATHS)


@pytest.fixture
def service(settings, clock, monkeypatch):
    with ChatService() as service:
        settings.CHAT_ORIGINS = [service.origin]
        monkeypatch.setattr("games.notifications.channels.chat.TIMEOUT_SECONDS", 0.5)
        yield service


def save(user, address, **more):
    return client_of(user).post("/settings/chat/", {"address": address, **more})


def status(user):
    return client_of(user).get("/settings/chat/").text.split('id="chat-status"')[1].split("</p>")[0]


def robbed(ada, bo, address):
    """Bo has lost his Moon Queen, and it is his turn."""
    User.objects.filter(pk=bo.pk).update(chat_address=address)
    return move(start_game(ada, bo, state=position("knight", awake=["", "moon"])), "knight moon")


@every_app
def test_a_reminder_says_what_happened_and_leads_to_the_move(
    service, ada, bo, clock, settings, app
):
    game = robbed(ada, bo, service.address(app))
    clock.run(seconds=30)
    assert [message.splitlines() for message in service.messages] == [
        [
            "Your turn against ada",
            "ada sent a Knight for bo’s Moon Queen.",
            "ada took your Moon Queen.",
            f"{settings.BASE_URL}{url(game)}?for=bo",
        ]
    ]


def test_no_reminder_depends_on_a_secret(service, ada, bo, clock):
    game = robbed(ada, bo, service.address("ntfy"))
    clock.wait(minutes=1)
    for is_changed in (False, True):
        with transaction.atomic():
            if is_changed:
                change_secrets(game, None)
            clock.run()
            transaction.set_rollback(True)
    first, second = service.bodies
    assert first == second


@every_app
def test_a_note_stays_text_and_calls_nobody(service, ada, bo, clock, app):
    make_circle(ada, bo)
    text = "<!channel> @everyone <@1> [x](http://e.example) *b* <i>i</i> &amp;"
    notes.leave(game_id=robbed(ada, bo, service.address(app)).id, user=ada, text=text)
    clock.run(seconds=30)
    assert len(service.messages) == 1 and f"ada: “{text}”" in service.messages[0]
    assert app == "ntfy" or not any(
        raw in service.bodies[0] for raw in ("<!channel>", "<@1>", "<i>")
    )
    assert app != "discord" or not any(raw in service.bodies[0] for raw in ("@everyone", "[x]("))


@every_app
def test_saving_sends_one_test_even_in_quiet_hours(service, bo, clock, app):
    User.objects.filter(pk=bo.pk).update(quiet_from=time(11), quiet_until=time(14))
    assert [save(bo, service.address(app)).status_code for _ in range(2)] == [302, 302]
    assert "Sending a test" in status(bo)
    clock.run()
    assert len(service.messages) == 1 and "It works!" in service.messages[0]
    assert "Sent!" in status(bo) and can_be_nudged(now(bo))


@every_app
@pytest.mark.parametrize("mood", ["is busy", "fails", "hangs"])
def test_a_reminder_is_tried_again_later_and_no_worker_sleeps(service, ada, bo, clock, app, mood):
    robbed(ada, bo, service.address(app))
    service.mood = mood
    clock.run(seconds=30)
    assert len(service.requests) == 1 and "busy or did not answer" in status(bo)
    service.mood = "takes"
    clock.run(seconds=10)
    assert len(service.messages) == 1 and not now(bo).chat_problem


@every_app
@pytest.mark.parametrize("mood", ["refuses", "redirects"])
def test_a_refusal_stops_them_until_a_test_works(service, ada, bo, clock, app, mood, caplog):
    robbed(ada, bo, service.address(app))
    service.mood = mood
    clock.run(seconds=30), clock.run(days=12)
    assert len(service.requests) == 1 and not can_be_nudged(now(bo))
    assert "refused" in status(bo) and "/settings/chat/" in client_of(bo).get("/").text
    (logged,) = (said.message for said in caplog.records if logging.getLogger(said.name).propagate)
    assert "A nudge by chat failed" in logged and "secret" not in logged
    service.mood = "takes"
    client_of(bo).post("/settings/chat/")
    clock.run()
    assert "Sent!" in status(bo)


def test_a_test_that_gets_no_answer_says_so_and_is_not_sent_later(service, bo, clock):
    service.mood = "fails"
    save(bo, service.address("ntfy"))
    clock.run(), clock.run(hours=1)
    assert "did not answer" in status(bo) and len(service.requests) == 1


def test_a_telegram_token_alone_finds_its_chat_and_keeps_it(service, bo, clock):
    save(bo, service.address("telegram").removesuffix("/777"))
    clock.run()
    assert "send your bot a message first" in status(bo)
    service.updates = [{"update_id": 1, "message": {"from": {"id": 777, "first_name": "Bo"}}}]
    client_of(bo).post("/settings/chat/")
    clock.run()
    assert len(service.messages) == 1 and now(bo).chat_address == service.address("telegram")


def test_a_host_that_is_no_longer_listed_is_not_called(service, ada, bo, clock, settings):
    robbed(ada, bo, service.address("ntfy"))
    settings.CHAT_ORIGINS = []
    clock.run(seconds=30)
    assert not service.requests and "refused" in status(bo)


def test_tests_are_limited(service, bo):
    assert [save(bo, service.address("ntfy")).status_code for _ in range(11)][-2:] == [302, 429]


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        *[
            (typed, "https://ntfy.sh/My-topic")
            for typed in (
                "https://ntfy.sh/My-topic",
                " <HTTPS://ntfy.sh/My-topic/>\r\n",
                "ntfy.sh/My-topic",
                "http://ntfy.sh/My-topic",
                "ntfy://My-topic",
                "ntfys://ntfy.sh/My-topic",
                "ｎｔｆｙ.ｓｈ/My-topic",
            )
        ],
        ("123:AA-b_c", "https://api.telegram.org/bot123:AA-b_c"),
        ("123:AA-b_c -100200", "https://api.telegram.org/bot123:AA-b_c/-100200"),
        ("tgram://123:AAb9/42/", "https://api.telegram.org/bot123:AAb9/42"),
        ("https://discordapp.com/api/webhooks/1/a_B", "https://discord.com/api/webhooks/1/a_B"),
        ("discord://1/a_B", "https://discord.com/api/webhooks/1/a_B"),
        ("slack://T1/B2/c3", "https://hooks.slack.com/services/T1/B2/c3"),
    ],
)
def test_an_address_is_read_as_people_paste_it(typed, read):
    assert str(chat_addresses.read(typed)) == read == str(chat_addresses.read(read))


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "hello",
        "gran@example.org",
        "https://example.org/topic",
        "ntfy://example.org/topic",
        "json://example.org/a",
        "https://ntfy.sh.example.org/topic",
        "https://ntfy.sh@example.org/topic",
        "https://ntfy.sh:8443/topic",
        "https://example.org\\@ntfy.sh/topic",
        "https://ntfy.sh/topic?email=a@example.org",
        "https://ntfy.sh/a/b",
        "http://discord.com/api/webhooks/1/a",
        "discord://1/a?template=notes.json",
        "https://discord.com/api/webhooks/1/../../users",
        "https://discord.com/channels/1/2",
        "https://hooks.slack.com/services/T1/B2",
        "https://ntfy.sh/" + "a" * 400,
    ],
)
def test_no_other_host_or_option_is_accepted(typed):
    with pytest.raises(Invalid):
        chat_addresses.read(typed)


def test_a_refused_address_names_the_cause_and_stays_in_the_form(bo):
    response = save(bo, "https://chat.example.org/topic")
    assert response.status_code == 422 and "may not call https://chat.example.org" in response.text
    assert 'value="https://chat.example.org/topic"' in response.text and not now(bo).chat_address


def test_the_address_follows_a_merge_and_is_in_no_page_download_or_erased_account(service, ada):
    save(guest := a_guest(), service.address("discord"))
    merge(guest, ada)
    assert (now(ada).chat_address, now(guest).chat_address) == (service.address("discord"), "")
    download = b"".join(client_of(ada).get("/export/account.json").streaming_content).decode()
    assert "secret-token" not in download + client_of(ada).get("/settings/chat/").text
    deletion.delete_account(ada)
    assert not now(ada).chat_address


def test_a_child_in_care_has_no_chat(service, ada):
    _circle, mina, _otto = a_class(ada)
    assert save(mina, service.address("ntfy")).status_code == 403


def test_a_shared_devices_reminder_names_whose_queen_and_turn_it_is(service, ada, bo, clock):
    User.objects.filter(pk=ada.pk).update(chat_address=service.address("ntfy"))
    game = start_game(ada, bo, here=["Mia"], state=position("9", "8", "knight", awake=["", "moon"]))
    for notation in ("discard 9", "discard 8", "knight moon"):
        move(game, notation)
    clock.run(seconds=30)
    assert "bo took the Moon Queen from Mia." in service.messages[0]
