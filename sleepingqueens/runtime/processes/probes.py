"""Questions to a server that may hang, with a limit on the wait for the answer."""

import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Generic, TypeVar

from django.db import connection, connections

log = logging.getLogger(__name__)
WAIT_SECONDS = 2
ABANDON_SECONDS = 10  # a question may be stuck on one bad connection
T = TypeVar("T")


class Probe(Generic[T]):
    """Callers share a question that is under way, so a hung server collects no crowd of threads."""

    def __init__(self, question: Callable[[], T]) -> None:
        self._question = question
        self._lock = threading.Lock()
        self._latest: tuple[Future[T | None], float] | None = None

    def ask(self) -> Callable[[], T | None]:
        """Returns a function that waits for the answer: None after a failure or a silence."""
        if connection.in_atomic_block:  # another thread would wait for our own lock
            return self._answer
        with self._lock:
            now = time.monotonic()
            if (
                not self._latest
                or self._latest[0].done()
                or now > self._latest[1] + ABANDON_SECONDS
            ):
                self._latest = Future(), now
                threading.Thread(target=self._run, args=self._latest[:1], daemon=True).start()
            answer, asked_at = self._latest

        def wait() -> T | None:
            try:
                return answer.result(max(0, asked_at + WAIT_SECONDS - time.monotonic()))
            except TimeoutError:
                return None

        return wait

    def _run(self, answer: "Future[T | None]") -> None:
        try:
            answer.set_result(self._answer())
        finally:
            connections.close_all()

    def _answer(self) -> T | None:
        try:
            return self._question()
        except Exception as error:
            log.warning("A health check failed: %s", error)
            return None


@Probe
def _database() -> bool:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    return True


def database_is_away() -> bool:
    return not _database.ask()()
