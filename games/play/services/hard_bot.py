"""Compiles and loads `hard` in a thread of its own, for as long as that takes.

No task does it, so the watchdog never cuts it short, and few wait for it, so other bots go on.
"""

import atexit
import logging
import os
import subprocess
import sys
import threading
import time

from django.conf import settings

from games.bots import readiness
from sleepingqueens.runtime.processes import heavy_work

log = logging.getLogger(__name__)
PATIENCE_SECONDS = 90.0  # from when `hard` is first wanted
WAITERS = 2  # of a worker's eight threads for bots


class StillWaking(Exception):
    """The hard bot is still loading or compiling. Try again soon."""


class Overslept(StillWaking):
    """The hard bot is still loading, and a simpler one should move in its place."""


class Sleeper:
    def __init__(self) -> None:
        self._starting, self._waiters = threading.Lock(), threading.Semaphore(WAITERS)
        self._is_awake = threading.Event()
        self._deadline: float | None = None

    def wake(self) -> None:
        """Returns once `hard` is loaded, or else raises StillWaking."""
        with self._starting:
            if self._deadline is None:
                self._deadline = time.monotonic() + PATIENCE_SECONDS
                threading.Thread(target=self._get_up, name="wake", daemon=True).start()
        if self._waiters.acquire(blocking=False):
            self._is_awake.wait(max(0, self._deadline - time.monotonic()))
            self._waiters.release()
        if not self._is_awake.is_set():
            raise StillWaking if time.monotonic() < self._deadline else Overslept

    def _get_up(self) -> None:
        try:
            _load()
        except Exception:
            log.exception("hard could not be loaded")
        self._is_awake.set()  # one try: after a failure, thinking itself says what is wrong


_hard = Sleeper()


def wake_hard() -> None:
    _hard.wake()


def compile_hard_meanwhile() -> None:
    """After an install. No page waits for it, and it is usually done before `hard` is asked."""

    def compile_once() -> None:
        with heavy_work.compiling:
            if _has_a_cache() and not readiness.is_compiled() and not readiness.warning():
                _compile_in_a_child(niceness=10)

    threading.Thread(target=compile_once, name="compile", daemon=True).start()


def _load() -> None:
    """A child process compiles first if need be, and takes that memory with it."""
    with heavy_work.compiling:
        _compile_in_a_child()
    from games.bots.hard.warm_up import warm_up

    warm_up()


def _has_a_cache() -> bool:
    if not readiness.writable_cache():  # a read-only install
        os.environ[readiness.CACHE_SETTING] = str(settings.DATA_DIR / "compiled")
    return bool(readiness.writable_cache())


def _compile_in_a_child(niceness: int = 0) -> None:
    """If this does not work, loading compiles in this process instead."""
    if not _has_a_cache():
        return
    command = ["nice", "-n", str(niceness), sys.executable, "-m", "games.bots.hard"]
    try:
        child = subprocess.Popen(command, cwd=settings.PACKAGE_DIR.parent)
    except OSError as error:
        log.warning("hard could not be compiled in a child process: %s", error)
        return
    atexit.register(child.kill)
    if child.wait():
        log.warning("hard could not be compiled in a child process")
