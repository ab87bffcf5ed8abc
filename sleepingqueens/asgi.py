"""The web process: waiting browsers on the event loop, and Django in a small pool of threads.

Django runs as WSGI because its ASGI handler starts a thread for each request and buffers
streamed exports whole.
"""

import asyncio
import gc
import logging
import os
from collections.abc import Callable
from typing import cast

from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application
from django.db import DatabaseError, connections
from django.urls import get_resolver

from .asgi_types import App, Receive, Scope, Send
from .gate import Gate
from .live import relay
from .live.hub import Hub
from .live.topics import Pass

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "sleepingqueens.settings")

THREADS = 6
_pages = Gate(cast(App, WSGIMiddleware(get_wsgi_application(), workers=THREADS)))  # type: ignore[arg-type, unused-ignore]


async def _is_signed_in(held: Pass) -> bool:
    from .live.passes import is_signed_in

    return await is_signed_in(held)


_hub = Hub(_is_signed_in)


async def application(scope: Scope, receive: Receive, send: Send) -> None:
    handlers: dict[str, App] = {"http": _pages, "websocket": _hub, "lifespan": _lifespan}
    await handlers[scope["type"]](scope, receive, send)


async def _lifespan(scope: Scope, receive: Receive, send: Send) -> None:
    from accounts.keys import adopt_shared_secret_key

    await receive()
    await _in_thread(adopt_shared_secret_key)
    chores = [asyncio.create_task(relay.listen(_hub.deliver)), asyncio.create_task(_keep_pulse())]
    get_resolver().url_patterns  # noqa: B018  (loads every view now, and not in a request)
    gc.freeze()  # what start-up made stays for good, so collections need not walk it
    gc.set_threshold(50_000)  # and each walks every waiting browser, so make them rare
    await send({"type": "lifespan.startup.complete"})
    await receive()
    for chore in chores:
        chore.cancel()
    await asyncio.gather(*chores, return_exceptions=True)
    await send({"type": "lifespan.shutdown.complete"})


async def _keep_pulse() -> None:
    from games.services.downtime import PULSE, beat

    while True:
        try:
            await _in_thread(beat)
        except DatabaseError as error:
            logging.getLogger(__name__).warning("The database is away: %s", error)
        await asyncio.sleep(PULSE.total_seconds())


async def _in_thread(work: Callable[[], None]) -> None:
    def run() -> None:
        try:
            work()
        finally:
            connections.close_all()

    await asyncio.to_thread(run)
