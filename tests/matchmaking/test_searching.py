import pytest
from django.test import Client

from accounts.guests import make_guest
from games.matchmaking import selectors, services
from games.matchmaking.models import Seek
from games.moderation.services import blocks
from games.people.services import deletion
from games.play.models import Game
from tests.circles.helpers import kids_of, make_circle
from tests.helpers import (
    browser,
    client_of,
    fresh,
    make_user,
    open_table,
    race,
    start_game,
    url,
    user_of,
)


def ask(user, pace="live"):
    client = client_of(user)
    client.went_to = client.post("/find/", {"pace": pace})["Location"]
    return client


def strip(client, page="/rules/"):
    return client.get(page).text.partition('id="seek"')[2].partition("</div>")[0]


def waiting():
    return {seek.user.username for seek in selectors.partners(None)}


def test_two_who_ask_for_days_start_at_once_and_the_first_is_told(ada, bo, cy):
    first = ask(ada, "days")
    assert first.went_to == "/find/" and "Looking for a game over days" in strip(first)
    ask(cy, "live")
    second, game = ask(bo, "days"), Game.objects.get()
    assert second.went_to == url(game) and game.status == "playing" and game.is_rated
    assert game.pace.days == 3 and waiting() == {"cy"}
    assert "Your game has started" in strip(first, "/daily/")
    first.get(url(game))
    assert not strip(first)


def test_a_live_game_starts_only_when_the_first_answers(clock, bo):
    ada = make_user("ada", mail=True)
    first = ask(ada)
    second, game = ask(bo), Game.objects.get()
    second.get(url(game))
    assert fresh(game).status == "waiting" and 'id="answer-call"' in strip(first)
    assert ada.nudges.filter(kind="awaited").exists()
    assert ask(bo).went_to == url(game)
    clock.run(seconds=50)
    first.post(url(game, "here/"))
    clock.run(seconds=20)
    assert fresh(game).status == "playing" and not Seek.objects.exists()


@pytest.mark.parametrize("how", ["silence", "not now", "leaving", "erasure"])
def test_whoever_is_left_alone_keeps_their_place(clock, ada, bo, cy, how):
    first = ask(ada)
    second, game = ask(bo), Game.objects.get()
    {
        "silence": lambda: clock.wait(seconds=60),
        "not now": lambda: first.post("/find/stop/"),
        "leaving": lambda: first.post(url(game, "leave/")),
        "erasure": lambda: deletion.delete_account(ada),
    }[how]()
    clock.run(seconds=2)
    assert fresh(game).status == "cancelled" and waiting() == {"bo"}
    assert (
        "Looking for a live game" in strip(second) and "did not come" in second.get("/find/").text
    )
    assert "You missed a player" in strip(first) if how == "silence" else not strip(first)
    ask(cy)
    assert 'id="answer-call"' in strip(second)


def test_someone_who_missed_a_call_meets_nobody_until_they_look_again(clock, ada, bo):
    first, _second = ask(ada), ask(bo)
    clock.run(seconds=62)
    assert ask(bo).went_to == "/find/"
    assert first.post("/find/", {"pace": "live"})["Location"].startswith("/games/")
    assert "missed" not in strip(first)


def test_asking_twice_is_one_wish_which_runs_out(clock, ada):
    ask(ada)
    clock.wait(minutes=10)
    client = ask(ada)
    assert not Game.objects.exists() and Seek.objects.count() == 1
    clock.run(minutes=31)
    assert not waiting() and 'id="find-live"' in client.get("/find/").text


def test_a_second_tap_after_a_match_asks_for_no_other_game(ada, bo):
    ask(ada, "days")
    client, sent = client_of(bo), {"pace": "days", "repeat_token": "tap"}
    assert len({client.post("/find/", sent)["Location"] for _tap in range(2)}) == 1
    assert not waiting()


def test_those_kept_apart_neither_meet_nor_count_as_waiting(ada, bo, cy):
    blocks.block(user=ada, other=bo)
    ask(ada, "days")
    assert "Nobody else is looking" in client_of(bo).get("/lobby/").text
    assert "Someone is waiting for a game over days" in client_of(cy).get("/lobby/").text
    ask(bo, "days")
    ask(cy, "days")
    assert waiting() == {"bo"}


def test_a_child_meets_only_their_circle_and_in_private(ada, bo):
    one, other = (kid.user for kid in kids_of(make_circle(ada, kids=["Mia", "Jo"])))
    ask(one, "days")
    assert "Nobody else is looking" in Client().get("/lobby/").text
    ask(bo, "days")
    assert not Game.objects.exists()
    ask(other, "days")
    game = Game.objects.get()
    assert waiting() == {"bo"} and not (game.is_public or game.among_strangers)


def test_a_visitor_asks_as_a_guest_and_strangers_see_no_chosen_nickname(db):
    ask(make_guest(nickname="Call 555 1234"))
    visitor = browser()
    page = visitor.post("/find/", {"pace": "live"}, follow=True).text
    assert user_of(visitor).is_guest and "We found a player" in page and "555 1234" not in page
    assert browser().post("/find/", {"pace": "never"}).status_code == 422


def test_a_guest_who_signs_out_is_no_longer_waiting(db):
    ask(make_guest()).post("/accounts/logout/")
    assert not waiting()


def test_an_open_table_on_the_same_terms_is_a_match(clock, ada, bo, cy):
    open_table(ada, is_public=True, pace="3d", edition="deluxe")
    open_table(ada, is_public=True, pace="live")
    table = open_table(ada, is_public=True, pace="3d")
    clock.wait(minutes=5)  # she has left the live one
    assert ask(bo, "days").went_to == url(table) and ask(cy).went_to == "/find/"
    assert waiting() == {"cy"}


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("is_live", [True, False])
def test_those_who_ask_at_the_same_moment_all_meet(is_live):
    users = [make_user(f"p{n}") for n in range(6)]
    race(*(lambda user=user: services.ask(user=user, is_live=is_live) for user in users))
    seated = [seat.user_id for game in Game.objects.all() for seat in game.seated]
    assert sorted(seated) == [user.pk for user in users] and not waiting()


def test_the_lobby_offers_public_games_to_watch_or_says_that_there_are_none(ada, bo, cy):
    private = start_game(ada, bo)
    assert "no game to watch" in Client().get("/lobby/").text
    public = start_game(ada, bo, is_public=True, pace="3d")
    page = Client().get("/lobby/").text
    assert public.id in page and private.id not in page and "no game to watch" not in page
    blocks.block(user=bo, other=cy)
    assert public.id not in client_of(cy).get("/lobby/").text
