from collections import Counter
from datetime import timedelta

import pytest
from django.utils import timezone

from games.engine import Move, describe
from games.people.services import deletion
from games.play.services import leaving, tables
from games.stats import deeds
from games.stats.models import Month, Rating, Rivalry, SiteStats, Standing
from games.stats.selectors import boards
from games.stats.services.rebuilding import rebuild
from tests.helpers import client_of, fresh, make_user, move, open_table, play_out, start_game, url
from tests.positions import after, position
from tests.stats.helpers import board

ABOUT_TO_WIN = ["heart cat pancake"]


def win(winner, *others, awake=(), **options):
    state = position(
        "king", *[""] * (len(others) + len(options.get("bots", []))), awake=[*ABOUT_TO_WIN, *awake]
    )
    return move(
        start_game(winner, *others, state=state, **{"wants_rating": True} | options), "king 2"
    )


def discard(game):
    """The seat to move uses up a turn, and keeps its power cards."""
    return move(game, f"discard {game.state.hands[game.to_move][0]}")


def changes(game):
    return [game.ratings.get(user=seat.user).change for seat in game.seated]


def figures():
    tables_ = (Standing, Rating, Month, Rivalry, SiteStats)
    return [
        sorted(
            (sorted((k, v) for k, v in row.items() if k != "id") for row in t.objects.values()),
            key=str,
        )
        for t in tables_
    ]


def test_the_whole_finishing_order_counts_and_ties_are_shared(ada, bo, cy):
    first, second, third, tied = changes(win(ada, bo, cy, make_user("di"), awake=["moon"]))
    assert first > second > third == pytest.approx(tied)


def test_a_leaver_is_rated_last(ada, bo, cy):
    game = start_game(
        ada,
        bo,
        cy,
        wants_rating=True,
        state=position("king", "", "", awake=[*ABOUT_TO_WIN, "moon"]),
    )
    for _ in range(6):
        game = discard(game)
    leaving.resign(game_id=game.id, user_id=bo.pk)
    winner, leaver, last = changes(move(game, "king 2"))
    assert winner > last > leaver


def test_the_waiting_room_says_why_a_game_is_not_rated(ada, bo, clock):
    def says(game, reader=ada):
        return client_of(reader).get(url(game)).text

    assert "Not rated:" not in says(open_table(ada))  # nobody asked for a rating
    assert "a guest is playing" in says(open_table(ada, wants_rating=True), None)
    assert "share a device" in says(open_table(ada, 3, here=["Mia"], wants_rating=True))
    assert "a bot is playing" in says(open_table(ada, 3, ["easy"], wants_rating=True))
    assert "Not rated" not in says(open_table(ada, wants_rating=True), bo)
    for _ in range(5):
        win(ada, bo)
    sixth = open_table(ada, wants_rating=True)
    assert "five rated games in a day" in says(sixth, bo)
    assert not tables.join(game_id=sixth.id, user=bo).is_rated
    clock.wait(days=1, seconds=1)
    assert win(ada, bo).is_rated


def test_only_games_of_people_made_as_rated_are_rated(ada, bo):
    win(ada, bo, wants_rating=False)
    win(ada, bo, bots=["easy"])
    assert not Rating.objects.exists() and ada.standing.streak == 2


def test_rebuild_gets_the_same_figures(ada, bo, cy, clock):
    for seed, people in enumerate(
        [(ada, bo), (bo, cy, ada), (cy,), (ada, cy), (bo,), (cy, bo), (ada, bo, cy)]
    ):
        game = start_game(*people, bots=["easy"] * (len(people) == 1), wants_rating=True, seed=seed)
        if seed > 3:
            leaving.resign(game_id=move(game).id, user_id=people[0].pk)
        play_out(game)
        clock.wait(days=9 * (seed % 2))
    deletion.delete_account(cy)
    before = figures()
    assert all(before)
    Standing.objects.update(rating=1, tally={})
    rebuild()
    assert figures() == before


def test_deeds_are_counted_from_what_everyone_saw():
    state = position(
        "king knight knight jester",
        "dragon potion",
        awake=["", "cat"],
        beds={1: "moon"},
        draw="9 8 8 7 7 6",
    )
    events = []
    for notation in (
        "king 1",
        "potion moon 1",
        "allow",
        "knight cat",
        "block",
        "discard 1",
        "knight cat",
        "allow",
    ):
        before, state = state, after(state, notation)
        events.append(describe(before, Move.parse(notation), state))
    assert deeds.deeds(0, events) == Counter(
        {"woken": 1, "stolen": 1, "lost": 1, "queen:moon": 1, "queen:cat": 1}
    )
    assert deeds.deeds(1, events) == Counter({"put_to_sleep": 1, "blocks": 1, "lost": 1})


def test_streaks_and_head_to_head(ada, bo):
    for winner, loser in ((ada, bo), (ada, bo), (bo, ada)):
        win(winner, loser)
    rivalry = ada.rivalries.get()
    assert (ada.standing.streak, ada.standing.best_streak) == (0, 2)
    assert (rivalry.games, rivalry.ahead, rivalry.behind) == (3, 2, 1)


def test_harder_bots_count_for_more_and_hints_and_giving_up_gain_nothing(ada, bo, cy):
    win(ada, bots=["hard"])
    win(bo, bots=["easy"])
    hinted = start_game(cy, bots=["hard"], state=position("king", awake=ABOUT_TO_WIN))
    hinted.seats.filter(user=cy).update(hint={"ply": 0, "move": "king 2"})
    move(hinted, "king 2")
    assert fresh(hinted).ending and cy.standing.ladder is None
    leaving.resign(game_id=start_game(cy, bots=["easy"]).id, user_id=cy.pk)
    assert [row.user for row in Standing.objects.order_by("-ladder")] == [ada, bo, cy]


def standing(name, rating, games=30, days_ago=0, opponents=5, **user):
    played = timezone.now() - timedelta(days=days_ago)
    return Standing.objects.create(
        user=make_user(name, **user),
        rating=rating,
        rated_games=games,
        rated_opponents=opponents,
        last_rated_at=played,
    ).user


def test_the_board_leaves_off_the_provisional_inactive_and_hidden_but_shows_your_own_row(
    db, monkeypatch
):
    monkeypatch.setattr(boards, "TOP", 2)
    lucky = standing("lucky", 1500, games=3)
    standing("gone", 1400, days_ago=91)
    standing("shy", 1300, is_hidden=True)
    *_, fourth = (
        standing(name, rating)
        for name, rating in (("a", 1200), ("b", 1200), ("c", 1100), ("d", 900))
    )

    def rows(reader):
        return [(row.place, row.user.username) for row in board("everyone", "all", reader)]

    assert rows(None) == [(1, "a"), (1, "b")]
    assert rows(fourth)[2:] == [(4, "d")]
    assert (
        rows(lucky)[2:] == [(None, "lucky")] and board("everyone", "all", lucky)[2].is_provisional
    )
    assert rows(make_user("new"))[2:] == [(None, "new")]


def test_the_month_and_friends_boards(ada, bo, cy, clock):
    for _ in range(5):
        win(ada, bo)
    win(cy, make_user("di"))
    assert [(row.user, row.score) for row in board("everyone", "month")] == [(ada, 2.5), (bo, -2.5)]
    assert [row.user for row in board("people", "all", bo)] == [ada, bo]
    clock.wait(days=31)
    assert board("everyone", "month") == []
