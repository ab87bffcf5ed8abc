"""Django in a small pool of threads, with a lane of its own for the health check."""

import asyncio
from collections.abc import Callable
from contextvars import copy_context
from io import BytesIO
from typing import Any, cast

from a2wsgi.wsgi import build_environ
from django.db import connection

from sleepingqueens.runtime.processes import watchdog

from .asgi_types import Message, Receive, Scope, Send
from .threads import ThreadQueue

THREADS = 6
HEALTH_PATH = "/healthz"
_THREAD = "the wait for a page's thread"


class Bridge:
    """Takes requests from the gate, which has read their bodies."""

    def __init__(self, django: Any) -> None:
        self._django = django
        # A thread that waits for a database server leaves the processor free for another.
        self.threads = ThreadQueue(
            "page", THREADS, patience=0.02 if connection.vendor == "sqlite" else 0
        )
        self._health_lane = ThreadQueue("health", 2)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        lane, loop = self.threads, asyncio.get_running_loop()
        if scope["path"] == HEALTH_PATH:
            lane = self._health_lane
            # A cookie would be looked up in the database, which may be what hangs.
            scope["headers"] = [pair for pair in scope["headers"] if pair[0] != b"cookie"]
        body = BytesIO((await receive()).get("body", b""))
        environ = build_environ(cast(Any, scope), cast(Any, body))

        async def send_all(messages: list[Message]) -> None:
            for message in messages:
                await send(message)

        def stream(messages: list[Message]) -> None:
            asyncio.run_coroutine_threadsafe(send_all(messages), loop).result()

        run = copy_context().run  # so that a request's language does not outlast it
        await send_all(await lane.run(run, self._answer, environ, stream))

    def _answer(self, environ: Any, stream: Callable[[list[Message]], None]) -> list[Message]:
        """Returns what is left to send. Each `stream` is a wait for the loop, so a page makes none."""
        unsent: list[Message] = []

        def start(status: str, headers: list[tuple[str, str]], error: object = None) -> None:
            pairs = [(k.lower().encode("latin1"), v.strip().encode("latin1")) for k, v in headers]
            unsent.append(
                {"type": "http.response.start", "status": int(status[:3]), "headers": pairs}
            )

        response = self._django(environ, start)
        try:
            if not getattr(response, "streaming", True):
                return [*unsent, {"type": "http.response.body", "body": response.content}]
            for chunk in response:
                stream([*unsent, {"type": "http.response.body", "body": chunk, "more_body": True}])
                unsent.clear()
            return [*unsent, {"type": "http.response.body"}]
        finally:
            response.close()

    async def keep_watch(self) -> None:
        while True:
            with watchdog.watching("the event loop", seconds=20):
                await asyncio.sleep(1)
            with watchdog.watching(_THREAD, seconds=60):
                await self.threads.run(lambda: None)


def are_queueing() -> bool:
    """Whether this process has had no thread to spare for over a second."""
    return watchdog.seconds_spent_on(_THREAD) >= 2
