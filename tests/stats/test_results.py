"""What a result counts for: leaving, ties, the boards, and a stand-in for `hard`."""

import pytest

from games.bots import BOTS
from games.play.models import Game
from games.play.selectors.audit import disagreements
from games.play.services import bot_turns, leaving
from games.stats.models import Standing
from games.stats.selectors import boards
from games.stats.services.rebuilding import rebuild
from tests.helpers import client_of, fresh, make_user, move, start_game, url
from tests.positions import position
from tests.stats.helpers import board
from tests.stats.test_ledger import discard, figures, standing, win


def leave_and_claim(game, leaver, stayer):
    leaving.resign(game_id=game.id, user_id=leaver.pk)
    leaving.claim_win(game_id=game.id, user_id=stayer.pk)
    return fresh(game)


def test_resigning_against_bots_is_a_loss_everywhere(ada):
    win(ada, bots=["easy"])
    game, client = start_game(ada, bots=["easy"]), client_of(ada)
    assert "The game will end, and you will rank last." in client.get(url(game)).text
    leaving.resign(game_id=game.id, user_id=ada.pk)
    game, page = fresh(game), client.get(url(game)).text
    assert (game.ending, [seat.rank for seat in game.seated]) == ("abandoned", [2, 1])
    assert "Pip wins!" in page and "ada resigned. A player who leaves ranks last." in page
    assert "data-celebrate" not in page and "took the seat" not in page
    assert game.id in client.get("/players/ada/games/?result=lost").text
    assert (ada.standing.tally["games:2"], ada.standing.streak) == (2, 0)
    assert not list(disagreements(game))


@pytest.mark.parametrize(("turns", "is_rated"), [(0, False), (3, False), (4, True)])
def test_a_leaving_is_rated_once_everyone_has_had_two_turns(ada, bo, turns, is_rated):
    game = start_game(ada, bo, wants_rating=True)
    for _ in range(turns):
        game = discard(game)
    game = leave_and_claim(game, bo, ada)
    assert game.ratings.count() == 2 * is_rated and game.seated[0].rank == 1
    assert ("Not rated: someone left" in client_of(ada).get(url(game)).text) != is_rated
    before = figures()
    rebuild()
    assert figures() == before and not list(disagreements(game))


def test_answering_an_attack_is_no_turn(ada, bo):
    game = start_game(ada, bo, wants_rating=True, state=position("knight", awake=["", "moon"]))
    game = discard(discard(move(game, "knight moon")))
    assert game.ply == 4 and not leave_and_claim(game, bo, ada).is_rated


def test_rebuild_keeps_an_early_leaving_rated_if_it_was_rated_at_the_time(ada, bo):
    game = leave_and_claim(start_game(ada, bo, wants_rating=True), bo, ada)
    Game.objects.update(is_rated=True)
    rebuild()
    assert game.ratings.count() == 2


def test_the_all_time_board_needs_five_different_opponents_in_rated_games(ada, monkeypatch):
    monkeypatch.setattr(boards, "PROVISIONAL_GAMES", 1)
    others = [make_user(f"p{n}") for n in range(5)]
    win(ada, *others[:4])
    win(ada, others[0])
    win(ada, others[4], wants_rating=False)
    assert board("everyone", "all") == []
    assert board("everyone", "all", ada)[0].opponents_needed == 1
    win(ada, others[4])
    assert [row.user for row in board("everyone", "all")] == [ada]


def test_the_same_wins_in_another_order_share_a_place_in_the_month(ada, bo, clock):
    for player, wins in ((ada, "11000"), (bo, "00011")):
        one, other = make_user(f"{player.username}1"), make_user(f"{player.username}2")
        for won in wins:
            win(player, one, other) if won == "1" else win(one, player, other)
    rows = {row.user: row for row in board("everyone", "month")}
    assert (rows[ada].place, rows[ada].score) == (rows[bo].place, rows[bo].score) == (3, 1 / 3)


def test_ratings_that_are_shown_alike_share_a_place(db, monkeypatch):
    monkeypatch.setattr(boards, "TOP", 3)
    *_, last = (standing(f"p{n}", r) for n, r in enumerate((1200.6, 1200.4, 1200.1, 1199.6)))
    assert [row.place for row in board("everyone", "all", last)] == [1, 2, 2, 2]


def test_a_game_in_which_baseline_stood_in_is_rated_as_baseline(ada, bo, cy, monkeypatch):
    monkeypatch.setitem(BOTS, "hard", lambda *_: 1 / 0)
    monkeypatch.setattr(bot_turns, "wake_hard", lambda: None)
    state = position("9 king", "2 3 5 9 9", awake=["heart cat pancake"])
    stood_in, _ = (
        move(move(move(start_game(person, bots=[bot], state=state), "discard 9")), "king 2")
        for person, bot in ((ada, "hard"), (bo, "baseline"))
    )
    win(cy, bots=["hard"])
    first, second, third = Standing.objects.order_by("user").values_list("ladder", flat=True)
    assert first == second < third
    assert "stood in for the Hard bot" in client_of(ada).get(url(stood_in)).text
