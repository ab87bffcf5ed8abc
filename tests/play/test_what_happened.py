"""Pages and mails say what really happened."""

from datetime import timedelta

import pytest
from allauth.account.models import EmailAddress
from django.core import mail
from django.utils import timezone

from accounts.guests import make_guest
from games.moderation.models import Report
from games.play.presenters.times import time_until
from games.play.services import sweep, tables
from tests.circles.helpers import at, make_circle
from tests.forms import fields_of
from tests.helpers import (
    browser,
    client_of,
    fresh,
    make_user,
    move,
    open_table,
    play_out,
    start_game,
    url,
    user_of,
)
from tests.positions import position
from tools.visitor import PASSWORD


@pytest.mark.parametrize("page", ["/accounts/login/code/", "/accounts/password/reset/"])
@pytest.mark.parametrize("minutes_apart", [1, 6])
def test_each_mail_that_is_announced_is_sent(clock, page, minutes_apart):
    make_user("eve", mail=True)
    answers = {"eve@example.org": [], "nobody@example.org": []}
    for _ask in range(8):
        for address, statuses in answers.items():
            statuses.append(browser().post(page, {"email": address}).status_code)
        clock.run(minutes=minutes_apart)
    known, unknown = answers.values()
    assert known == unknown and len(mail.outbox) == known.count(302) == (
        5 if minutes_apart == 1 else 8
    )


@pytest.mark.parametrize("had_one", [False, True])
def test_a_guests_new_address_at_sign_up_gets_its_mail(clock, had_one):
    guest = make_guest()
    if had_one:
        EmailAddress.objects.create(
            user=guest, email="old@example.org", verified=True, primary=True
        )
    sent = {"username": "jo", "password1": PASSWORD, "email": "new@example.org"}
    client_of(guest).post("/accounts/signup/", sent)
    clock.run()
    assert [letter.to for letter in mail.outbox] == [["new@example.org"]]


def test_a_mistake_takes_back_one_report_however_often_it_is_tapped(ada, bo, cy):
    page, client = url(start_game(ada, bo, cy), "report/"), client_of(ada)
    for seat in (1, 2):
        client.post(page, {"seat": seat, "reason": "stalling"})
    mistake = Report.objects.get(player=cy).pk
    assert f'name="take_back" value="{mistake}"' in client.get(page).text
    for _tap in range(2):
        client.post(page, {"take_back": mistake})
    assert Report.objects.get().player == bo


def test_a_renamed_member_is_told_and_until_then_gets_in_by_the_old_name(admin_client, clock):
    eve = make_user("Eve", mail=True)
    page = f"/admin/accounts/user/{eve.pk}/change/"
    admin_client.post(page, fields_of(admin_client.get(page), "username") | {"username": "kinder"})
    clock.run()
    assert "from Eve to kinder" in mail.outbox[0].body
    client, old = browser(), {"login": "eve", "password": PASSWORD}
    assert "from Eve to kinder" in client.post("/accounts/login/", old, follow=True).text
    assert "from Eve" not in client.post("/news/", {"renamed": ""}, follow=True).text
    (client := browser()).post("/accounts/login/", old)
    assert user_of(client) is None


@pytest.mark.parametrize("sign", ["a look", "a move"])
def test_a_guest_at_the_table_is_not_said_to_get_no_nudges(ada, clock, sign):
    guest = make_guest()
    game = start_game(guest, ada, state=position("9", "8"))
    client_of(guest).get(url(game)) if sign == "a look" else move(
        move(game, "discard 9"), "discard 8"
    )
    assert "gets no reminders" not in client_of(ada).get(url(game)).text
    clock.wait(minutes=6)
    assert "gets no reminders" in client_of(ada).get(url(game)).text


@pytest.mark.parametrize(
    ("left", "depth", "said"),
    [
        ({"days": 3, "seconds": -2}, 1, "3 days"),
        ({"days": 1, "minutes": -5}, 1, "1 day"),
        ({"days": 7, "minutes": -5}, 1, "1 week"),
        ({"hours": 12, "seconds": -30}, 1, "12 hours"),
        ({"days": 14, "seconds": -2}, 2, "2 weeks"),
        ({"days": 3, "seconds": -2}, 2, "3 days"),
        ({"days": 2, "hours": 12}, 1, "2 days"),
        ({"days": 2, "hours": 12}, 2, "2 days, 12 hours"),
        ({"hours": 22}, 1, "22 hours"),
        ({"minutes": 15, "seconds": -1}, 1, "15 minutes"),
    ],
)
def test_a_fresh_turn_has_its_whole_time(clock, left, depth, said):
    assert time_until(timezone.now() + timedelta(**left), depth).replace("\xa0", " ") == said


def test_a_list_says_who_won_and_whose_place_it_shows(ada, bo, cy):
    circle = make_circle(ada, bo, cy)
    game = play_out(start_game(ada, bo, is_public=True))
    winner, loser = (seat.user for seat in sorted(game.seated, key=lambda seat: seat.rank))
    pages = [(winner, at(circle)), (loser, at(circle)), (cy, f"/players/{loser.username}/games/")]
    said = [
        "You won",
        f"Won by {winner} · Your place: 2 of 2",
        f"Won by {winner} · {loser}’s place: 2 of 2",
    ]
    for (reader, page), words in zip(pages, said, strict=True):
        assert words in " ".join(client_of(reader).get(page).text.split())


def test_a_cancelled_tables_code_is_held_for_a_day(ada, clock):
    table = open_table(ada)
    clock.wait(days=2)
    tables.cancel(game_id=table.id, user_id=ada.pk)
    for hours, code in ((23, table.code), (2, "")):
        clock.wait(hours=hours), sweep.tidy()
        assert fresh(table).code == code
