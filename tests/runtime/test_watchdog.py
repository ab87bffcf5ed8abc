import threading

from sleepingqueens.celery import TASK_SECONDS, app
from sleepingqueens.runtime.processes import probes, watchdog


def test_work_hangs_once_it_is_past_its_limit():
    with watchdog.watching("the sweep", seconds=2):
        assert [watchdog.tick(lambda: False) for _ in range(3)] == [None, None, "the sweep"]
    assert watchdog.tick(lambda: False) is None


def test_work_that_waits_for_a_hung_database_starts_afresh():
    with watchdog.watching("the sweep", seconds=1):
        assert [watchdog.tick(lambda: True) for _ in range(2)] == [None, None]
        assert watchdog.tick(lambda: False) is None


def test_every_task_is_watched(monkeypatch):
    from games import tasks

    def hang(game_id, ply):
        verdicts.extend(watchdog.tick(lambda: False) for _ in range(TASK_SECONDS + 1))

    verdicts = []
    monkeypatch.setattr(tasks.bot_turns, "take_bot_turn", hang)
    app.tasks["games.bots.turn"].apply(("a game", 0))
    assert verdicts[-2:] == [None, "games.bots.turn"]


def test_a_hung_server_is_asked_once_however_many_wait(monkeypatch):
    monkeypatch.setattr(probes, "WAIT_SECONDS", 0.01)
    asked, back = [], threading.Event()
    probe = probes.Probe(lambda: asked.append(1) or back.wait())
    assert [probe.ask()() for _ in range(5)] == [None] * 5
    monkeypatch.setattr(probes, "WAIT_SECONDS", 30)
    answer = probe.ask()
    back.set()
    assert answer() is True and asked == [1]
