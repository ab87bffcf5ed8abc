from datetime import timedelta

import pytest
from django.utils import timezone

from games.play.refusals import OverLimit
from games.play.services import downtime, sweep, vacations
from tests.helpers import fresh, log, move, start_game
from tests.positions import position


def time_left(game):
    return fresh(game).due_at - timezone.now()


@pytest.mark.parametrize(
    ("opening", "phase"), [("discard 9", "turn"), ("jester", "wake"), ("knight cat", "defend")]
)
def test_a_deadline_fires_in_every_phase(ada, bo, clock, opening, phase):
    game = start_game(
        ada,
        bo,
        pace="12h",
        is_public=True,
        state=position("9 jester knight", awake=["", "cat"], draw="1"),
    )
    game.seats.update(defence="ask")
    assert move(game, opening).state.phase == phase
    clock.run(hours=11, minutes=59)
    assert not fresh(game).seated[1].has_left
    clock.run(minutes=1)
    assert fresh(game).seated[1].timed_out and fresh(game).bot_to_move


def test_a_game_with_no_deadline_waits(ada, bo, clock):
    game = start_game(ada, bo)
    clock.run(days=400)
    assert len(fresh(game).people) == 2


def test_a_missed_live_move_is_played_for_you_and_three_in_a_row_are_leaving(ada, bo, clock):
    game = start_game(ada, bo, pace="live", state=position("", ""))
    for ada_answers in (False, False, True, False, False, False):
        assert not fresh(game).seated[0].has_left
        move(game) if ada_answers else clock.run(seconds=60)
        move(game)
    assert [source for _, source in log(game)][::2] == [
        "timeout",
        "timeout",
        "player",
        "timeout",
        "timeout",
        "bot",
    ]


def test_a_vacation_gives_back_exactly_the_time_that_was_left(ada, bo, clock):
    game = start_game(ada, bo, pace="1d")
    clock.run(hours=5, microseconds=7)
    vacations.start(ada)
    clock.run(days=9)
    vacations.end(ada.pk)
    assert time_left(game) == timedelta(hours=19, microseconds=-7)


def test_a_turn_that_arrives_during_a_vacation_gets_a_whole_clock(ada, bo, clock):
    game = start_game(ada, bo, pace="1d", state=position("9"))
    vacations.start(bo)
    assert time_left(game) == timedelta(days=1)
    assert move(game, "discard 9").due_at is None
    clock.run(days=30)
    assert time_left(game) == timedelta(days=1)


def test_a_vacation_does_not_stop_a_live_clock(ada, bo, clock):
    game = start_game(ada, bo, pace="live")
    vacations.start(ada)
    assert time_left(game) == timedelta(minutes=1)


def test_the_vacation_allowance_is_thirty_days_in_twelve_months(ada, clock):
    for days in (10, 20):
        vacations.start(ada)
        clock.run(days=days)
        vacations.end(ada.pk)
    with pytest.raises(OverLimit):
        vacations.start(ada)
    clock.run(days=340)
    vacations.start(ada)
    ada.refresh_from_db()
    assert ada.away_until - timezone.now() == timedelta(days=5)


def test_time_in_which_the_site_was_down_is_not_charged(ada, bo, clock):
    game = start_game(ada, bo, pace="12h")
    clock.run(hours=11)
    clock.jump(days=2)
    sweep.sweep()  # the worker may be back before the web server
    downtime.beat()
    sweep.sweep()
    assert time_left(game) == timedelta(hours=1)


def test_a_turn_that_began_while_the_site_was_down_gets_one_clock_and_no_more(ada, bo, clock):
    game = start_game(ada, bo, pace="12h", state=position("9"))
    clock.jump(hours=5)
    move(game, "discard 9")
    clock.jump(hours=1)
    downtime.beat()
    assert time_left(game) == timedelta(hours=12)
