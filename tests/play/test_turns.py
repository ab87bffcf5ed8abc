import logging
import time

import pytest

from games.bots import BOTS
from games.play import limits
from games.play.refusals import NotYours, Refused
from games.play.selectors.audit import disagreements
from games.play.services import bot_turns, leaving, turns
from tests.helpers import client_of, fresh, log, make_user, move, play_out, start_game, url
from tests.positions import position


@pytest.mark.parametrize(("guard", "answer"), [("dragon", "block"), ("wand", "allow")])
def test_always_block_answers_in_the_attackers_own_transaction(ada, bo, guard, answer):
    game = start_game(ada, bo, state=position("knight", guard, awake=["", "cat"]))
    assert log(move(game, "knight cat")) == [("knight cat", "player"), (answer, "order")]


def test_ask_me_asks_even_with_no_guard_and_shows_who_holds_things_up(ada):
    bo = make_user("bo", defence="ask")
    game = move(start_game(ada, bo, state=position("knight", awake=["", "cat"])), "knight cat")
    assert (game.ply, game.to_move) == (1, 1)
    assert "Waiting for bo" in client_of(ada).get("/").text


def test_orders_can_be_changed_for_one_game(ada, bo):
    game = start_game(ada, bo, state=position("knight", "dragon", awake=["", "cat"]))
    client_of(bo).post(url(game, "orders/"), {"defence": "ask"})
    assert move(game, "knight cat").to_move == 1
    assert start_game(ada, bo).seated[1].defence == "block"


@pytest.mark.parametrize(("number", "sources"), [("1", ["player", "order"]), ("2", ["player"])])
def test_a_bed_is_picked_only_when_another_players_jester_lands_on_you(db, number, sources):
    ada, bo = (make_user(name, auto_wake=True) for name in ("ada", "bo"))
    game = start_game(ada, bo, state=position("jester", awake=["rose"], draw=number))
    assert [source for _, source in log(move(game, "jester"))] == sources


def test_a_whole_game_agrees_with_its_log_and_stores_its_reshuffles(ada, bo):
    games = [
        play_out(start_game(ada, bo, bots=["easy", "baseline"], seed=seed)) for seed in range(4)
    ]
    assert [list(disagreements(game)) for game in games] == [[]] * 4
    assert any(game.moves.exclude(reshuffle="").exists() for game in games)


def test_a_bot_turn_can_run_twice(ada):
    game = move(start_game(ada, bots=["easy", "easy"], state=position("9", "", "")), "discard 9")
    bot_turns.take_bot_turn(game.id, 1)
    bot_turns.take_bot_turn(game.id, 1)
    turns.play_for_bot(game_id=game.id, ply=1, move=None, stood_in=False)
    assert fresh(game).ply == 2


@pytest.mark.parametrize("fault", [lambda *_: 1 / 0, lambda *_: time.sleep(0.5), lambda *_: None])
def test_baseline_moves_when_hard_fails_or_overruns(ada, monkeypatch, caplog, fault):
    monkeypatch.setitem(BOTS, "hard", fault)
    monkeypatch.setattr(bot_turns, "wake_hard", lambda: None)
    monkeypatch.setattr(bot_turns, "THINKING_SECONDS", 0.1)
    game = move(start_game(ada, bots=["hard"], state=position("9", "2 3 5 9 9")), "discard 9")
    assert log(move(game))[1] == ("discard 2 3 5", "bot")
    assert [record.levelno for record in caplog.records] == [logging.ERROR]


def test_a_bot_takes_a_resigned_seat_and_the_leaver_ranks_last_even_if_it_wins(ada, bo, cy):
    game = start_game(
        ada, bo, cy, state=position("king", "", "", awake=["heart cat pancake", "moon"])
    )
    leaving.resign(game_id=game.id, user_id=ada.pk)
    with pytest.raises(NotYours):
        turns.play(game_id=game.id, user_id=ada.pk, ply="0", notation="king 1")
    game = play_out(game)
    assert [seat.rank for seat in game.seated] == [3, 1, 2]
    assert "ada resigned, and a bot took the seat." in client_of(bo).get(url(game)).text


def test_the_last_person_may_claim_the_win(ada, bo, cy):
    game = start_game(ada, bo, cy, is_public=True)
    leaving.resign(game_id=game.id, user_id=bo.pk)
    with pytest.raises(Refused):
        leaving.claim_win(game_id=game.id, user_id=ada.pk)
    leaving.resign(game_id=game.id, user_id=cy.pk)
    assert "Claim the win" in client_of(ada).get(url(game)).text
    leaving.claim_win(game_id=game.id, user_id=ada.pk)
    assert [seat.rank for seat in fresh(game).seated] == [1, 2, 2]
    assert not list(disagreements(fresh(game)))
    assert 'name="move"' not in client_of(ada).get(url(game)).text


def test_nobody_can_claim_a_win_against_bots(ada):
    with pytest.raises(Refused):
        leaving.claim_win(game_id=start_game(ada, bots=["easy"]).id, user_id=ada.pk)


def test_a_game_that_all_its_people_left_has_no_winner(ada, bo):
    game = start_game(ada, bo, bots=["easy"])
    for person in (ada, bo):
        leaving.resign(game_id=game.id, user_id=person.pk)
    assert (fresh(game).ending, {seat.rank for seat in fresh(game).seated}) == ("abandoned", {None})


def test_a_game_that_reaches_the_move_limit_has_no_winner(ada, bo, monkeypatch):
    monkeypatch.setattr(limits, "MOVES_IN_A_GAME", 6)
    game = play_out(start_game(ada, bo))
    assert (game.ply, game.ending, game.due_at) == (6, "too_long", None)
    assert "No winner" in client_of(ada).get(url(game)).text
