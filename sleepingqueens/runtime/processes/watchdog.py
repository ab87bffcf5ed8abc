"""A process's own guard against hanging.

It ends the process when a piece of work is long overdue, so that whatever started it can start
another. It also tells the supervisor each second that the process is not frozen, and how busy it is.
"""

import logging
import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

log = logging.getLogger(__name__)
TICK_SECONDS = 1.0


@dataclass(eq=False)
class _Work:
    name: str
    limit: int
    ticks: int = 0  # counted, not read from a clock, so that a sleeping laptop is no hang


_under_way: set[_Work] = set()


@contextmanager
def watching(name: str, *, seconds: int) -> Iterator[None]:
    _under_way.add(work := _Work(name, seconds))
    try:
        yield
    finally:
        _under_way.discard(work)


def seconds_spent_on(name: str) -> int:
    return max((work.ticks for work in _under_way.copy() if work.name == name), default=0)


def start(*, supervised: bool, is_excused: Callable[[], bool]) -> None:
    """`is_excused` says whether the cause lies elsewhere, so that a restart would not help."""

    def keep_watch() -> None:
        used = time.process_time()
        while True:
            before, used = used, time.process_time()
            if supervised:
                with suppress(OSError):
                    os.write(0, bytes([min(100, int(100 * (used - before) / TICK_SECONDS))]))
            time.sleep(TICK_SECONDS)
            if hung := tick(is_excused):
                log.error("Stopping, because %s hangs", hung)
                os._exit(1)

    threading.Thread(target=keep_watch, name="watchdog", daemon=True).start()


def tick(is_excused: Callable[[], bool]) -> str | None:
    """Returns the name of any work that hangs."""
    works = _under_way.copy()
    for work in works:
        work.ticks += 1
    overdue = next((work for work in works if work.ticks > work.limit), None)
    if overdue and is_excused():
        for work in works:
            work.ticks = 0
        return None
    return overdue.name if overdue and overdue in _under_way else None
