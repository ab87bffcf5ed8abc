"""Threads for the event loop's blocking work, of which as few as possible take part.

Python runs one thread at a time, so short jobs cost least one after another on the same thread,
whose database connection and processor caches are warm. A pool would hand them round.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any


class ThreadQueue:
    """A job waits for the one before it, but for `patience` seconds at most."""

    def __init__(self, name: str, threads: int, patience: float = 0) -> None:
        self._idle = [ThreadPoolExecutor(1, name) for _ in range(threads)]
        self._patience = patience
        self._waiting: deque[tuple[Callable[[], Any], asyncio.Future[Any]]] = deque()
        self._running_alone: ThreadPoolExecutor | None = None

    def run(self, work: Callable[..., Any], *arguments: object) -> "asyncio.Future[Any]":
        answer = asyncio.get_running_loop().create_future()
        self._waiting.append((partial(work, *arguments), answer))
        self._go_on()
        return answer

    def _go_on(self) -> None:
        while self._waiting and self._idle and not self._running_alone:
            work, answer = self._waiting.popleft()
            if not answer.cancelled():
                self._start(self._idle.pop(), work, answer)

    def _start(
        self, thread: ThreadPoolExecutor, work: Callable[[], Any], answer: "asyncio.Future[Any]"
    ) -> None:
        loop, timer = answer.get_loop(), None

        def give_way() -> None:
            if self._running_alone is thread:
                self._running_alone = None
            self._go_on()

        def finish(settle: Callable[[Any], None], outcome: object) -> None:
            if timer:
                timer.cancel()
            if not answer.cancelled():
                settle(outcome)
            self._idle.append(thread)
            give_way()

        def job() -> None:
            try:
                ending = answer.set_result, work()
            except Exception as error:
                ending = answer.set_exception, error
            loop.call_soon_threadsafe(finish, *ending)

        if self._patience:
            self._running_alone, timer = thread, loop.call_later(self._patience, give_way)
        thread.submit(job)
