"""Celery's entry points."""

import logging
from collections.abc import Callable
from threading import Lock, Thread

from django.db import connections

from sleepingqueens.celery import app
from sleepingqueens.runtime.processes import watchdog

from .checks import machine
from .services import outcomes, upkeep

_backing_up, _checking = Lock(), Lock()


@app.task(name=machine.TASK)
def answer(queue: str) -> None:
    outcomes.note(queue, result=machine.news_of_settings())


@app.task(name="games.upkeep")
def keep_up() -> None:
    _meanwhile(upkeep.back_up, _backing_up, seconds=20 * 3600)
    _meanwhile(upkeep.check, _checking, seconds=1800)


def _meanwhile(work: Callable[[], None], busy: Lock, *, seconds: int) -> None:
    """Not in the pool, for whose threads a stopping worker waits."""

    def run() -> None:
        try:
            with watchdog.watching(work.__name__, seconds=seconds):
                work()
        except Exception:
            logging.getLogger(__name__).exception("Upkeep failed, and will be tried again")
        finally:
            connections.close_all()
            busy.release()

    if busy.acquire(blocking=False):
        Thread(target=run, name=work.__name__, daemon=True).start()
