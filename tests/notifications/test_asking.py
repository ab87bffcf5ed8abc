"""The question of how to be reminded, on the page of a game over days."""

import re

import pytest
from django.core import mail

from games.notifications.selectors import can_be_nudged
from tests.forms import fields_of
from tests.helpers import (
    browser,
    client_of,
    make_user,
    open_table,
    play_out,
    start_game,
    url,
    user_of,
)
from tests.people.helpers import a_class, a_guest, merge, now


def is_asked(user, game):
    return 'id="ask-reminders"' in client_of(user).get(url(game)).text


def test_whoever_sits_down_is_asked_until_they_answer_and_then_at_no_table(ada, bo, cy):
    room, game = open_table(ada), start_game(ada, bo, pace="3d")
    assert is_asked(ada, room) and is_asked(ada, game) and is_asked(bo, game)
    assert not is_asked(cy, room) and not is_asked(None, game)
    answer = {"never": "", "next": url(game)}
    assert [client_of(ada).post("/settings/reminders/", answer).url for _ in "12"] == [
        url(game)
    ] * 2
    assert not is_asked(ada, room) and not is_asked(ada, game) and is_asked(bo, game)


def test_nobody_is_asked_who_needs_no_reminder_or_has_one(ada, bo):
    _circle, mina, otto = a_class(ada)
    gran = make_user("gran", mail=True)
    for user, game in [
        (ada, start_game(ada, bo, pace="live")),
        (ada, start_game(ada, bots=["easy"], here=["Mia"])),
        (ada, play_out(start_game(ada, bo))),
        (mina, start_game(mina, otto)),
        (gran, start_game(gran, bo)),
    ]:
        assert not is_asked(user, game)


def test_a_guests_answer_counts_after_a_merge(ada, bo):
    game = start_game(ada, guest := a_guest())
    client_of(guest).post("/settings/reminders/", {"never": ""})
    merge(guest, bo)
    assert not is_asked(bo, game)


@pytest.mark.parametrize("has_https", [False, True])
@pytest.mark.parametrize("has_mail", [False, True])
def test_only_the_ways_that_this_site_can_deliver_are_offered(
    ada, settings, monkeypatch, has_https, has_mail
):
    settings.HTTPS = has_https
    monkeypatch.setattr("sleepingqueens.runtime.mail_folder.is_in_use", lambda: not has_mail)
    page = client_of(ada).get(url(open_table(ada))).text
    offered = [f'id="{way}"' in page for way in ("subscribe", "by-mail", "by-chat")]
    assert offered == [has_https, has_mail, True]


def test_a_guests_address_brings_reminders_and_gets_them_back_in(ada, clock):
    table, phone = open_table(ada), browser()
    page = phone.post(url(table, "join/"), {"nickname": "Gran"}, follow=True)
    guest, form = user_of(phone), fields_of(page, "by-mail")
    wrong = phone.post("/settings/reminders/", form | {"email": "gran@example"})
    assert wrong.status_code == 422 and 'value="gran@example"' in wrong.text
    for _ in range(2):
        assert phone.post("/settings/reminders/", form | {"email": " Gran@Example.org"}).url == url(
            table
        )
    clock.run()
    (letter,) = mail.outbox
    phone.post(re.search(r"/accounts/confirm-email/\S+", letter.body)[0])
    assert can_be_nudged(now(guest)) and not is_asked(now(guest), table)

    tablet = browser()
    tablet.post("/accounts/login/code/", {"email": "gran@example.org"})
    clock.run()
    code = re.search(r"^\d[\d -]+$", mail.outbox[-1].body, re.M)[0]
    tablet.post("/accounts/login/code/confirm/", {"code": code}, follow=True)
    assert user_of(tablet) == guest


def test_an_address_that_was_never_confirmed_gets_its_link_again(db, clock):
    user = make_user("gran", mail=True)
    user.emailaddress_set.update(verified=False)
    client = client_of(user)
    client.post("/settings/reminders/", fields_of(client.get(url(open_table(user))), "by-mail"))
    clock.run()
    assert [sent.to for sent in mail.outbox] == [["gran@example.org"]]


def test_the_way_back_stays_on_this_site(ada):
    sent = {"never": "", "next": "//example.org//example.org/"}
    assert client_of(ada).post("/settings/reminders/", sent).url == "/"
