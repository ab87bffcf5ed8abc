"""Long work goes in batches, and whatever happens between two of them counts."""

import gc
from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from accounts.guests import make_guest
from games.badges.models import Award
from games.people.services import deletion, merging
from games.play.models import Outage
from games.play.services import downtime, sweep
from games.stats.models import Standing
from games.stats.services import rebuilding
from games.stats.services.rebuilding import rebuild
from sleepingqueens.runtime.database import batches
from tests.helpers import fresh, move, play_out, start_game
from tests.positions import position
from tests.stats.test_ledger import figures, win


@pytest.fixture
def between_batches(monkeypatch):
    """Takes things to do, one after each batch."""
    waiting = []

    def until_done(batch):
        while transaction.atomic(batch)():
            if waiting:
                waiting.pop(0)()

    for module in (downtime, rebuilding):
        monkeypatch.setattr(module, "until_done", until_done)
    monkeypatch.setattr(downtime, "BATCH", 2)
    monkeypatch.setattr(rebuilding, "ROWS_AT_ONCE", 2)
    yield waiting
    assert not waiting


def five_games_with_an_hour_left(ada, bo, clock):
    games = [start_game(ada, bo, pace="12h", state=position("9")) for _ in range(5)]
    clock.run(hours=11)
    clock.jump(days=2)
    return sorted(games, key=lambda game: game.id)


def hours_left(games):
    return [(fresh(game).due_at - timezone.now()) / timedelta(hours=1) for game in games]


def test_play_goes_on_while_time_is_given_back_and_no_clock_runs_out(
    ada, bo, clock, between_batches
):
    games = five_games_with_an_hour_left(ada, bo, clock)
    between_batches += [lambda: (sweep.sweep(), move(games[4], "discard 9")), sweep.sweep]
    downtime.beat()
    assert hours_left(games) == [1, 1, 1, 1, 12]
    assert not Outage.objects.exists()


@pytest.mark.parametrize(
    "pace, minutes, is_redrawn", [("live", 0.5, True), ("1d", 0.5, False), ("1d", 6, True)]
)
def test_a_restart_redraws_only_tables_where_the_time_given_back_shows(
    ada, bo, clock, pace, minutes, is_redrawn
):
    game = start_game(ada, bo, pace=pace)
    downtime.beat()
    clock.jump(minutes=minutes)
    downtime.beat()
    assert fresh(game).due_at - game.due_at == timedelta(minutes=minutes)
    assert fresh(game).version == game.version + is_redrawn


def test_a_crash_between_batches_gives_each_game_its_time_once(ada, bo, clock, between_batches):
    games = five_games_with_an_hour_left(ada, bo, clock)
    between_batches.append(lambda: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        downtime.beat()
    clock.jump(hours=3)
    sweep.sweep()
    downtime.beat()
    assert hours_left(games) == [1] * 5


def test_rebuild_takes_in_what_happens_while_it_runs(ada, bo, cy, clock, between_batches):
    def everything():
        return figures(), sorted(Award.objects.values_list("user", "name", "game", "ply"))

    guest = make_guest()
    for seed, pair in enumerate([(ada, bo), (bo, cy), (guest, bo), (cy, ada)]):
        play_out(start_game(*pair, wants_rating=True, seed=seed))
    Standing.objects.update(rating=1, mu=3, tally={})
    between_batches += [
        lambda: win(ada, cy),
        lambda: merging.bring_along(guest=guest, user=ada),
        lambda: win(bo, ada),
        lambda: deletion.delete_account(cy),
    ]
    during_the_replay = [lambda: win(cy, bo)]
    rebuild(lambda games: during_the_replay and during_the_replay.pop()())
    assert not between_batches
    meanwhile = everything()
    rebuild()
    assert everything() == meanwhile


def test_no_garbage_is_collected_under_a_batchs_locks(db):
    seen = []
    batches.until_done(lambda: seen.append(gc.isenabled()))
    with pytest.raises(ZeroDivisionError):
        batches.until_done(lambda: 1 / 0)
    assert seen == [False] and gc.isenabled()
