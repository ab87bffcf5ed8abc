"""While `hard` is being compiled, it holds up nothing else, and nothing cuts that short."""

import threading
from unittest import mock

import pytest

from games.bots import BOTS
from games.play.services import hard_bot, hints
from games.replays.models import Review
from games.replays.services import reviews
from tests.helpers import fresh, move, play_out, start_game
from tests.positions import position


@pytest.fixture
def compile_(monkeypatch):
    """A compile that lasts until `finish` is called."""
    is_done, load = threading.Event(), mock.Mock()
    load.side_effect = is_done.wait
    monkeypatch.setattr(hard_bot, "_load", load)
    monkeypatch.setattr(hard_bot, "_hard", hard_bot.Sleeper())
    monkeypatch.setitem(BOTS, "hard", BOTS["baseline"])

    def finish():
        is_done.set()
        hard_bot._hard._is_awake.wait()

    load.finish = finish
    yield load
    is_done.set()


def bot_to_move(user, level):
    return move(start_game(user, bots=[level], state=position("9")), "discard 9")


def test_only_a_few_threads_wait(compile_):
    outcomes, turned_away = [], threading.Semaphore(0)

    def ask():
        try:
            outcomes.append(hard_bot.wake_hard())
        except hard_bot.StillWaking:
            turned_away.release()

    threads = [threading.Thread(target=ask) for _ in range(8)]
    for thread in threads:
        thread.start()
    assert all(turned_away.acquire(timeout=30) for _ in range(8 - hard_bot.WAITERS))
    compile_.finish()
    for thread in threads:
        thread.join()
    assert len(outcomes) == hard_bot.WAITERS and compile_.call_count == 1


def test_work_that_is_turned_away_loses_nothing(ada, bo, compile_):
    hard_bot._hard._waiters = threading.Semaphore(0)
    game, asked = bot_to_move(ada, "hard"), start_game(bo, bots=["easy"])
    reviews.ask(game=play_out(start_game(ada, bo)), user=ada)
    hints.ask_for_hint(game_id=asked.id, user_id=bo.pk)
    with mock.patch("games.play.jobs.hint") as again:
        hints.give_hint(asked.id, 0, 0)
    reviews.run_due()
    assert again.call_count == 1 and not fresh(asked).seated[0].had_a_hint
    assert Review.objects.filter(attempts=0, due_at__isnull=False).exists()
    assert move(game).ply == 1 and move(bot_to_move(bo, "easy")).ply == 2
    compile_.finish()
    assert move(game).ply == 2 and not fresh(game).seated[1].stood_in


def test_medium_stands_in_for_a_slow_compile_which_goes_on(ada, bo, compile_, monkeypatch):
    monkeypatch.setattr(hard_bot, "PATIENCE_SECONDS", 0)
    assert move(bot_to_move(ada, "hard")).seated[1].stood_in
    compile_.finish()
    later = move(bot_to_move(bo, "hard"))
    assert later.ply == 2 and not later.seated[1].stood_in and compile_.call_count == 1
