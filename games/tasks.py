"""Celery's entry points. Each can safely run twice."""

from collections.abc import Callable
from threading import Semaphore

from accounts import keys, letters
from games.play.services import hints
from sleepingqueens.celery import app

from .notifications.services import delivery
from .play.services import bot_turns, sweep
from .replays.services import reviews
from .stats.services import rebuilding, recounts

# Slow work gets only some of a worker's eight threads; the sweep asks again for what is left.
_sweepers, _senders, _reviewers = Semaphore(1), Semaphore(4), Semaphore(1)
_postmen, _counters, _rebuilders = Semaphore(1), Semaphore(1), Semaphore(1)


@app.task(name="games.bots.turn")
def bot_turn(game_id: str, ply: int) -> None:
    bot_turns.take_bot_turn(game_id, ply)


@app.task(name="games.bots.hint")
def hint(game_id: str, seat: int, ply: int) -> None:
    hints.give_hint(game_id, seat, ply)


@app.task(name=reviews.TASK)
def run_reviews() -> None:
    _if_room(_reviewers, reviews.run_due)


@app.task(name=recounts.TASK)
def run_recounts() -> None:
    _if_room(_counters, recounts.run_due)


@app.task(name=rebuilding.TASK)
def run_rebuild() -> None:
    _if_room(_rebuilders, rebuilding.run_due)


@app.task(name=delivery.TASK)
def send_nudges() -> None:
    keys.adopt_shared_secret_key()  # it signs the mail's links, and may have been replaced
    _if_room(_senders, delivery.deliver_due)


@app.task(name=letters.TASK)
def send_letters() -> None:
    _if_room(_postmen, letters.LetterOutbox().send_due)


@app.task(name="games.sweep")
def run_sweep() -> None:
    _if_room(_sweepers, sweep.sweep)


@app.task(name="games.tidy")
def tidy() -> None:
    sweep.tidy()


def _if_room(room: Semaphore, work: Callable[[], None]) -> None:
    if room.acquire(blocking=False):
        try:
            work()
        finally:
            room.release()
