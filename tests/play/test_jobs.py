from unittest import mock

import pytest

from games.play import jobs
from games.play.services import sweep
from sleepingqueens.runtime.live.topics import game_topic
from tests.helpers import move, start_game
from tools.stack import wait_for


@pytest.fixture(autouse=True)
def short_rests(monkeypatch):
    monkeypatch.setattr(jobs, "REST_SECONDS", 0.01)
    monkeypatch.setattr(jobs, "_resting_until", 0)


def test_a_signal_that_failed_goes_again_by_itself(
    ada, bo, monkeypatch, django_capture_on_commit_callbacks
):
    game = start_game(ada, bo)
    publish = mock.Mock(side_effect=[OSError, OSError, None])
    monkeypatch.setattr(jobs.relay, "publish", publish)
    with django_capture_on_commit_callbacks(execute=True):
        jobs.announce(game)
    wait_for(lambda: not jobs._unsent_signals, seconds=10)
    assert publish.call_count == 3
    assert f"{game_topic(game.id)}={game.version}" in publish.call_args.args[0].split()


def test_a_bots_turn_that_the_broker_lost_is_asked_for_again(
    ada, clock, monkeypatch, django_capture_on_commit_callbacks
):
    game = start_game(ada, bots=["easy"])
    while not game.bot_to_move:
        game = move(game)
    monkeypatch.setattr(jobs.app, "send_task", send := mock.Mock())
    clock.wait(seconds=2)
    with django_capture_on_commit_callbacks(execute=True):
        sweep.sweep()
    assert ("games.bots.turn", (game.id, game.ply)) in [call.args for call in send.call_args_list]
