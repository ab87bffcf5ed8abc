"""“Am I improving?”, and the two boards."""

import re
from importlib import import_module

import pytest
from django.apps import apps

from games.bots.finds import finds_at
from games.engine import Move, view_of
from games.engine.legal import discards_of
from games.play.models import Game, Source
from games.stats.models import Month, Rebuild
from games.stats.services import rebuilding
from tests.circles.helpers import at, kids_of, make_circle, rows_of
from tests.helpers import client_of, fresh, make_user, move, play_out, start_game
from tests.people.helpers import a_guest, merge
from tests.positions import after, position
from tests.stats.helpers import board
from tests.stats.test_ledger import figures, win

pytestmark = pytest.mark.django_db
SUMS = 1  # a deal that gives seat 0 some
NEARLY = ["heart pancake moon"]


def heart_was_seen(hand, awake=""):
    state = position(hand, "potion", awake=[f"heart {awake}"])
    return after(state, f"discard {state.hands[0][0]}", "potion heart 12", "allow")


@pytest.mark.parametrize(
    ("state", "played", "found"),
    [
        (position("2 3 5 9 9"), "discard 2 3 5", [("sums", True)]),
        (position("2 3 5 9 10"), "discard 9", [("sums", False)]),
        (position("1 2 3 6 10"), "discard 1 2 3", [("sums", False)]),
        (position("4 4 7 9 10"), "discard 7", []),
        (position("2 3 5 9 king"), "king 1", []),
        (position("2 3 5 9 king", awake=NEARLY), "king 1", [("wins", True)]),
        (position("2 3 5 9 king", awake=NEARLY), "discard 2 3 5", [("wins", False)]),
        (position("knight", awake=[*NEARLY, "cake"]), "discard 1", []),
        (
            position("knight 7", awake=[*NEARLY, "cake"], discards="dragon " * 3),
            "discard 7",
            [("wins", False)],
        ),
        (heart_was_seen("king"), "king 12", [("queens", True)]),
        (heart_was_seen("king"), "king 1", [("queens", False)]),
    ],
)
def test_what_counts_as_a_find(state, played, found):
    finds = finds_at(view_of(state, 0), Move.parse(played))
    assert [(find.kind, find.was_made) for find in finds] == found


def miss_every_sum(game):
    """Returns how many seat 0 missed."""
    missed = 0
    while (game := fresh(game)).status == "playing":
        discards = (
            discards_of(view_of(game.state, 0))
            if game.to_move == 0 and game.state.phase == "turn"
            else ()
        )
        is_a_sum = bool(discards) and len(discards[0].cards) > 2 and len(game.state.awake[0]) < 2
        missed += is_a_sum
        move(game, str(discards[-1]) if is_a_sum else None)
    return missed


def total(user, key):
    return sum(month.finds.get(key, 0) for month in user.months.all())


def test_a_profile_shows_only_its_owner_each_month_and_rebuild_agrees(ada, bo, clock):
    missed = sum(miss_every_sum(start_game(ada, bo, seed=n)) for n in range(3))
    clock.wait(days=31)
    play_out(start_game(ada, bo, seed=4))
    assert total(ada, "sums_there") - total(ada, "sums_found") == missed >= 5
    html = client_of(ada).get("/players/ada/").text.partition('id="progress"')[2]
    assert re.findall(r"\w+ 2027", html)[:2] == ["April 2027", "March 2027"]
    assert "Too few to tell" in html and re.search(r'class="chip">\d \+ \d', html)
    assert 'id="progress"' not in client_of(bo).get("/players/ada/").text
    before = figures()
    Month.objects.update(finds={})
    Rebuild.objects.create(due_at="2027-01-01T00:00Z")
    rebuilding.run_due()
    assert figures() == before and not Rebuild.objects.exists()


@pytest.mark.parametrize("how", ["helper", "little", "clock"])
def test_helped_and_missed_moves_are_left_out(bo, how):
    user = make_user("kim", show_helper=how == "helper")
    game = start_game(
        user, bo, seed=SUMS, **{"preset": "little", "win_by": "queens"} if how == "little" else {}
    )
    assert miss_every_sum(game)
    if how == "clock":
        game.moves.filter(seat=0).update(source=Source.TIMEOUT)
        rebuilding.rebuild()
    assert total(user, "sums_there") == 0
    assert "too few turns" in client_of(user).get("/players/kim/").text


def test_a_hint_marks_only_its_own_move(ada):
    game = start_game(ada, bots=["easy"], state=position("2 3 5 9 10", "9"))
    game.seats.filter(number=0).update(hint={"ply": 0, "move": "discard 2 3 5"})
    while (game := move(game)).moves.filter(seat=0).count() < 2:
        pass
    assert game.moves.get(ply=0).source == "helped"
    assert game.moves.filter(source="helped").count() == 1


def test_a_guests_months_come_along(bo, cy):
    missed = miss_every_sum(start_game(guest := a_guest(), bo, seed=SUMS))
    merge(guest, cy)
    assert total(cy, "sums_there") - total(cy, "sums_found") == missed > 0


def test_a_keeper_and_a_devices_owner_see_their_own_children_and_nobody_else_does(ada, bo):
    circle = make_circle(ada, bo, kids=["Leo"])
    (leo,) = kids_of(circle)
    missed = miss_every_sum(start_game(leo.user, bo, seed=SUMS))
    assert "Sums that were missed" in client_of(ada).get(at(circle, f"children/{leo.pk}/")).text
    rows = {row["player"]: row for row in rows_of(client_of(ada).get(at(circle, "standings.csv")))}
    assert int(rows["Leo"]["sums_there"]) - int(rows["Leo"]["sums_found"]) == missed
    assert " + " in rows["Leo"]["missed_sums"] and rows["bo"]["sums_there"] == ""
    assert (
        "\nLeo," in b"".join(client_of(ada).get("/export/progress.csv").streaming_content).decode()
    )
    assert "sums" not in client_of(bo).get(at(circle, "standings.csv")).text

    play_out(start_game(bo, here=["=Mia"]))
    mia = bo.people_here.get()
    assert "Are they improving?" in client_of(bo).get(f"/players/{mia.username}/").text
    sheet = b"".join(client_of(bo).get("/export/progress.csv").streaming_content).decode()
    assert [line.split(",")[0] for line in sheet.splitlines()[1:]] == ["bo", "'=Mia"]


def test_a_family_of_two_has_wins_and_ratings_and_is_offered_no_empty_board(ada, bo, clock):
    win(bo, ada)
    clock.wait(days=31)
    for _ in range(2):
        win(ada, bo, wants_rating=False)
    rows = [(row.user, row.score, row.games) for row in board("people", "all", ada)]
    assert rows == [(ada, 2, 3), (bo, 1, 3)]
    assert [row.score for row in board("people", "month", ada)] == [2, 0]
    html = client_of(ada).get("/leaderboard/?board=everyone").text
    assert f"Rating {bo.standing.rating:.0f}" in html and ">Everyone<" not in html
    clock.wait(days=31)
    assert "period=month" not in client_of(ada).get("/leaderboard/").text


def test_the_rating_against_bots_is_on_the_profile_and_the_path(ada):
    win(ada, bots=["hard"])
    assert Game.objects.get().is_solo
    for path in ("/players/ada/", "/path/"):
        assert f"<b>{ada.standing.ladder:.0f}</b>" in client_of(ada).get(path).text


def test_an_upgrade_counts_old_games_but_not_those_that_may_have_been_helped(ada, bo, clock):
    missed = miss_every_sum(start_game(ada, bo, seed=SUMS))
    hinted = start_game(ada, bots=["easy"], seed=SUMS)
    assert miss_every_sum(hinted)
    hinted.seats.filter(user=ada).update(hint={"ply": 3, "had_one": True})
    Month.objects.all().delete()
    import_module("games.migrations.0029_old_games_count").mark_and_rebuild(apps, None)
    rebuilding.run_due()
    assert total(ada, "sums_there") - total(ada, "sums_found") == missed
    assert total(bo, "sums_there") and not hinted.moves.filter(source="player").exists()
