import pytest

from games.play import limits
from games.play.models import Game
from games.play.refusals import OverLimit
from games.play.services import invitations, tables
from games.play.services.options import Options
from tests.forms import fields_of
from tests.helpers import client_of, fresh, make_user, open_table, play_out, start_game, url
from tools.visitor import PASSWORD


def post(user, game, action, **data):
    return client_of(user).post(url(game, f"{action}/"), data)


def names(game):
    return sorted(seat.user.username if seat.user else seat.bot for seat in fresh(game).seated)


def test_one_click_starts_a_game_against_bots(ada):
    response = client_of(ada).post("/games/quick/", {"bots": 3, "level": "easy"})
    game = Game.objects.get()
    assert response.url == url(game) and game.status == "playing"
    assert names(game) == ["ada", "easy", "easy", "easy"]


@pytest.mark.parametrize(
    "data", [{"bots": 0}, {"bots": 5}, {"bots": "x"}, {"bots": 1, "level": "god"}]
)
def test_a_quick_game_refuses_nonsense(ada, data):
    assert client_of(ada).post("/games/quick/", data).status_code == 422
    assert not Game.objects.exists()


def test_only_the_number_of_seats_is_needed_and_friends_get_no_deadline(ada):
    client_of(ada).post("/games/new/", {"seats": 3})
    game = Game.objects.get()
    assert (game.status, game.size, game.rules, game.pace, game.is_public) == (
        "waiting",
        3,
        "guide",
        None,
        False,
    )


@pytest.mark.parametrize(
    ("data", "why"),
    [
        ({"seats": 6}, "Select a valid choice"),
        ({"seats": 2, "bots": 2}, "Leave a seat for yourself"),
        ({"seats": 2, "invite": "bo, cy"}, "not enough seats"),
        ({"seats": 3, "invite": "bo, nobody"}, "Nobody here is called “nobody”"),
    ],
)
def test_a_bad_table_is_refused_and_the_form_keeps_its_values(ada, bo, data, why):
    response = client_of(ada).post("/games/new/", data | {"rules": "publisher"})
    assert response.status_code == 422 and why in response.text
    assert fields_of(response, "rules")["rules"] == "publisher"
    assert not Game.objects.exists()


def test_someone_who_signs_up_from_a_tables_link_lands_back(ada, client):
    game = open_table(ada)
    assert f"/accounts/login/?next={url(game)}" in client.get(url(game)).text
    fields = {"username": "할머니", "password1": PASSWORD, "password2": PASSWORD}
    assert client.post(f"/accounts/signup/?next={url(game)}", fields).url == url(game)
    client.post(url(game, "join/"))
    assert names(game) == ["ada", "할머니"]


def test_seats_are_shuffled_at_the_start(ada):
    games = [open_table(ada, 5, ["easy"] * 4) for _ in range(25)]
    assert len({game.seat_of(ada.pk).number for game in games}) > 1


def test_joining_twice_takes_one_seat_and_a_full_table_none(ada, bo, cy):
    game = open_table(ada, 3)
    assert [post(bo, game, "join").status_code for _ in range(2)] == [302, 302]
    post(ada, game, "bot", level="hard")
    assert post(cy, game, "join").status_code == 409
    assert names(game) == ["ada", "bo", "hard"]


def test_an_invitation_holds_a_seat_until_it_is_declined(ada, bo, cy):
    game = open_table(ada)
    post(ada, game, "invite", name=" BO ")
    assert "Accept" in client_of(bo).get("/").text
    assert post(cy, game, "join").status_code == 409
    post(bo, game, "decline")
    assert "Accept" not in client_of(bo).get("/").text
    assert post(ada, game, "invite", name="bo").status_code == 409
    assert post(cy, game, "join").status_code == 302


def test_the_host_can_take_an_invitation_back(ada, bo, cy):
    game = open_table(ada)
    post(ada, game, "invite", name="bo")
    post(ada, game, "withdraw", name="bo")
    assert post(cy, game, "join").status_code == 302


def test_a_removed_guest_cannot_come_back_but_one_who_left_can(ada, bo, cy):
    game = open_table(ada, 4)
    for guest in (bo, cy):
        post(guest, game, "join")
    post(ada, game, "remove", seat=fresh(game).seat_of(bo.pk).number)
    post(cy, game, "leave")
    assert names(game) == ["ada"]
    assert (post(bo, game, "join").status_code, post(cy, game, "join").status_code) == (403, 302)


def test_the_host_can_start_early_with_two(ada, bo):
    game = open_table(ada, 5)
    assert post(ada, game, "start").status_code == 409
    post(bo, game, "join")
    post(ada, game, "start")
    assert (fresh(game).size, len(fresh(game).state.hands)) == (2, 2)


def test_a_cancelled_table_says_so(ada, bo):
    game = open_table(ada)
    post(ada, game, "cancel")
    response = post(bo, game, "join")
    assert response.status_code == 409 and "This table is closed." in response.text


def test_the_lobby_lists_public_tables_until_they_expire(ada, bo, clock):
    public, private = open_table(ada, is_public=True, pace="live"), open_table(ada)
    page = client_of(bo).get("/lobby/").text
    assert public.id in page and private.id not in page
    clock.run(minutes=31)
    assert public.id not in client_of(bo).get("/lobby/").text
    assert (fresh(public).status, fresh(private).status) == ("cancelled", "waiting")


def test_blocking_stops_invitations_and_keeps_them_from_your_tables(ada, bo):
    theirs, ours, shared = open_table(bo), open_table(ada, is_public=True), open_table(ada, 3)
    post(bo, theirs, "invite", name="ada")
    post(bo, shared, "join")
    client_of(ada).post("/players/bo/block/")
    assert "Accept" not in client_of(ada).get("/").text
    assert names(shared) == ["ada"]
    assert post(bo, open_table(bo), "invite", name="ada").status_code == 409
    assert ours.id not in client_of(bo).get("/lobby/").text
    assert post(bo, ours, "join").status_code == 403
    client_of(ada).post("/players/bo/unblock/")
    assert post(bo, ours, "join").status_code == 302


def test_a_rematch_is_one_click_each_with_the_same_people_and_options(ada, bo):
    game = play_out(
        start_game(ada, bo, bots=["easy"], rules="publisher", pace="3d", from_memory=True)
    )
    first, second = post(bo, game, "rematch"), post(ada, game, "rematch")
    again = fresh(game).rematch
    assert first.url == second.url == url(again)
    assert (again.status, again.rules, again.pace, again.from_memory) == (
        "playing",
        "publisher",
        game.pace,
        True,
    )
    assert names(again) == names(game)


def test_recent_opponents_are_offered_first(ada, bo):
    play_out(start_game(ada, bo))
    assert 'name="name" value="bo"' in client_of(ada).get(url(open_table(ada))).text
    client_of(ada).post("/games/new/", {"seats": 2, "guest": "bo"})
    assert bo.invitations.get().state == "open"


def test_open_tables_are_limited(ada):
    for _ in range(limits.OPEN_TABLES):
        open_table(ada)
    response = client_of(ada).post("/games/new/", {"seats": 2})
    assert response.status_code == 429 and "10 open tables" in response.text


def test_games_at_once_are_limited(ada, monkeypatch):
    monkeypatch.setattr(limits, "GAMES_AT_ONCE", 2)
    statuses = [client_of(ada).post("/games/quick/", {"bots": 1}).status_code for _ in range(3)]
    assert statuses == [302, 302, 429]


def test_invitations_are_limited_each_day_even_if_tables_are_cancelled(ada, bo, clock):
    def invite():
        game = invitations.open_table(host=ada, options=Options(2), bots=[], invitees=["bo"])
        tables.cancel(game_id=game.id, user_id=ada.pk)

    for _ in range(limits.INVITATIONS_A_DAY):
        invite()
    with pytest.raises(OverLimit, match="40 players a day"):
        invite()
    clock.wait(days=1, seconds=1)
    invite()


def test_the_inbox_has_your_turn_first_by_time_left_and_the_count_in_its_title(ada, bo):
    theirs = start_game(bo, ada, pace="12h")
    relaxed, soon, later = (start_game(ada, bo, pace=pace) for pace in ("none", "12h", "3d"))
    client = client_of(ada)
    page = client.get("/").text
    assert "<title>(3) " in page
    assert sorted([theirs, relaxed, soon, later], key=lambda g: page.index(g.id)) == [
        soon,
        later,
        relaxed,
        theirs,
    ]
    assert client.get(f"/games/next/?after={soon.id}").url == url(later)


def test_times_are_in_the_readers_zone(clock):
    ada = make_user("ada", time_zone="Asia/Seoul")
    start_game(ada, make_user("bo"), pace="1d")
    assert "March 2, 2027, 9 p.m." in client_of(ada).get("/").text


@pytest.mark.parametrize("typed", ["bo, cy", "bo cy", "bo，cy", "bo、cy", "bo　cy,"])
def test_invitees_are_told_apart_by_any_languages_comma(ada, bo, cy, typed):
    client, table = client_of(ada), open_table(ada, 3)
    client.post(url(table, "invite/"), {"name": typed})
    client.post("/games/new/", {"invite": typed})
    assert [one.invitations.count() for one in (bo, cy)] == [2, 2]
