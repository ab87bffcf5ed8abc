"""Only those who want a game now are paired, and nobody is missed."""

import pytest

from accounts.guests import make_guest
from games.matchmaking.models import Seek
from games.play.models import Game
from games.play.services import invitations, leaving, tables, terms, vacations
from tests.helpers import client_of, fresh, make_user, open_table, play_out, start_game, url
from tests.matchmaking.test_searching import ask, strip


@pytest.mark.parametrize("is_a_guest", [False, True])
def test_a_rematch_is_nobody_elses_seat(ada, bo, cy, clock, is_a_guest):
    other = make_guest(nickname="Call 555") if is_a_guest else bo
    old = play_out(start_game(ada, other, is_public=True, pace="3d"))
    again = invitations.rematch(game_id=old.id, user=ada)
    invitations.decline(game_id=again.id, user_id=bo.pk)
    ask(cy, "days"), clock.run(seconds=2)
    assert url(again) not in client_of(cy).get("/lobby/").text and not cy.seats.exists()
    assert invitations.rematch(game_id=old.id, user=other).status == "playing"
    assert "Call 555" not in client_of(ada).get(url(again)).text


def test_a_cancelled_rematch_is_taken_off_the_open_pages(
    ada, bo, django_capture_on_commit_callbacks
):
    old = play_out(start_game(ada, bo))
    again, shown = invitations.rematch(game_id=old.id, user=ada), fresh(old).version
    with django_capture_on_commit_callbacks(execute=True):
        tables.cancel(game_id=again.id, user_id=ada.pk)
    assert fresh(old).version > shown


@pytest.mark.parametrize("is_public_at_once", [False, True])
def test_a_wish_finds_a_table_that_is_opened_later(ada, bo, clock, is_public_at_once):
    seeker, table = ask(ada, "days"), open_table(bo, pace="3d", is_public=is_public_at_once)
    terms.change(game_id=table.id, user_id=bo.pk, is_public=True)
    clock.run(seconds=2)
    assert fresh(table).status == "playing" and "Your game has started" in strip(seeker)
    page = seeker.get("/find/").text
    assert "We found a player" in page and "Nobody else has asked" not in page
    seeker.post("/find/stop/")
    assert not strip(seeker) and fresh(table).plays_here(ada.pk)


@pytest.mark.parametrize("then", ["answers", "is away", "says no", "the host cancels"])
def test_a_live_one_calls_first_and_never_closes_the_hosts_table(ada, bo, clock, then):
    seeker, table = ask(ada), open_table(bo, pace="live", is_public=True)
    clock.run(seconds=2)
    assert fresh(table).status == "waiting" and "Someone is ready" in strip(seeker)
    if then == "the host cancels":
        tables.cancel(game_id=table.id, user_id=bo.pk)
    elif then != "is away":
        seeker.post(url(table, "here/") if then == "answers" else "/find/stop/")
    clock.run(seconds=2 if then != "is away" else 61)
    table = fresh(table)
    assert (table.status, len(table.seated), "Looking for" in strip(seeker)) == {
        "answers": ("playing", 2, False),
        "is away": ("waiting", 1, False),
        "says no": ("waiting", 1, False),
        "the host cancels": ("cancelled", 0, True),
    }[then]


@pytest.mark.parametrize("asks_first", [False, True])
def test_someone_in_a_live_game_is_paired_only_once_it_is_over(ada, bo, clock, asks_first):
    game = start_game(ada, make_user("dee"), pace="live")
    for user in (ada, bo) if asks_first else (bo, ada):
        ask(user)
    clock.run(seconds=2)
    assert (
        Game.objects.count() == 1
        and "until your live game is over" in client_of(ada).get("/find/").text
    )
    leaving.resign(game_id=game.id, user_id=ada.pk)
    clock.run(seconds=2)
    assert bo.seats.get().game.seat_of(ada.pk)


@pytest.mark.parametrize("how", ["wish", "table"])
def test_someone_on_vacation_is_paired_only_once_they_are_back(ada, bo, clock, how):
    ask(ada, "days") if how == "wish" else open_table(ada, pace="3d", is_public=True)
    vacations.start(ada)
    ask(bo, "days"), clock.run(seconds=2)
    assert not bo.seats.exists()
    assert "You are on vacation" in client_of(ada).post("/find/", {"pace": "live"}).text
    vacations.end(ada.pk), clock.run(seconds=2)
    assert bo.seats.get().game.status == "playing"


@pytest.mark.parametrize(("pace", "life"), [("live", {"minutes": 31}), ("days", {"days": 3})])
def test_a_wish_that_runs_out_says_so_on_any_device_until_it_is_closed(ada, bo, clock, pace, life):
    ask(ada, pace), clock.run(**life), clock.run(days=2)
    phone = client_of(ada)
    assert "Nobody came" in strip(phone, "/") and f'value="{pace}"' in strip(phone)
    assert ask(bo, pace).went_to == "/find/"
    phone.post("/find/stop/")
    assert not strip(phone, "/") and not Seek.objects.filter(user=ada)
