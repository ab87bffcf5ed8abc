"""Django in a small pool of threads, with a lane of its own for the health check."""

import asyncio
from typing import Any, cast

from a2wsgi import WSGIMiddleware

from . import watchdog
from .asgi_types import App, Receive, Scope, Send

THREADS = 6
HEALTH_PATH = "/healthz"
_THREAD = "the wait for a page's thread"


class Pages:
    def __init__(self, django: Any) -> None:
        self._pool = WSGIMiddleware(django, workers=THREADS)
        self._health_lane = WSGIMiddleware(django, workers=2)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        lane = self._pool
        if scope["path"] == HEALTH_PATH:
            lane = self._health_lane
            # A cookie would be looked up in the database, which may be what hangs.
            scope["headers"] = [pair for pair in scope["headers"] if pair[0] != b"cookie"]
        await cast(App, lane)(scope, receive, send)

    async def keep_watch(self) -> None:
        loop = asyncio.get_running_loop()
        while True:
            with watchdog.watching("the event loop", seconds=20):
                await asyncio.sleep(0.5)
            with watchdog.watching(_THREAD, seconds=60):
                await loop.run_in_executor(self._pool.executor, lambda: None)


def are_queueing() -> bool:
    """Whether this process has had no thread to spare for over a second."""
    return watchdog.seconds_spent_on(_THREAD) >= 2
