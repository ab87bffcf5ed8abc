"""The web process: waiting browsers on the event loop, and Django in a small pool of threads.

Django runs as WSGI because its ASGI handler starts a thread for each request and buffers
streamed exports whole.
"""

import asyncio
import gc
import logging
import os
from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.wsgi import get_wsgi_application
from django.db import Error, close_old_connections
from django.urls import get_resolver

from .runtime import hooks
from .runtime.live import relay
from .runtime.live.hub import Hub
from .runtime.live.passes import is_signed_in
from .runtime.processes import startup
from .runtime.web import metrics, open_files
from .runtime.web.asgi_types import App, Receive, Scope, Send
from .runtime.web.bridge import Bridge
from .runtime.web.gate import Gate
from .runtime.web.programs import Programs

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "sleepingqueens.settings")


_django = Bridge(get_wsgi_application())
_programs = Programs(_django)
_pages = Gate(metrics.timing_moves(_programs))
_hub = Hub(is_signed_in, _django.threads)
_sockets = open_files.leaving_room_for_pages(metrics.counting_sockets(_hub))


async def application(scope: Scope, receive: Receive, send: Send) -> None:
    handlers: dict[str, App] = {"http": _pages, "websocket": _sockets, "lifespan": _lifespan}
    await handlers[scope["type"]](scope, receive, send)


def _deliver(signals: str) -> None:
    _hub.deliver(signals)
    _programs.deliver(signals)


async def _lifespan(scope: Scope, receive: Receive, send: Send) -> None:
    await receive()
    open_files.raise_limit()
    await _in_thread(startup.prepare_to_serve)
    endless = relay.listen(_deliver), _keep_pulse(), _django.keep_watch()
    chores = [asyncio.create_task(chore) for chore in endless]
    get_resolver().url_patterns  # noqa: B018  (loads every view now, and not in a request)
    gc.freeze()  # what start-up made stays for good, so collections need not walk it
    # Every move waits for a collection. Young ones stay short, and those that walk every waiting
    # browser are rare.
    gc.set_threshold(10_000, 0, 300)
    await send({"type": "lifespan.startup.complete"})
    await receive()
    for chore in chores:
        chore.cancel()
    await asyncio.gather(*chores, return_exceptions=True)
    await send({"type": "lifespan.shutdown.complete"})


async def _keep_pulse() -> None:
    def pulse() -> None:
        hooks.pulse()
        hooks.read_site_keys()  # a restore or `sign_out_everyone` may have replaced them

    while True:
        try:
            await _in_thread(pulse)
        except (Error, ImproperlyConfigured) as error:
            logging.getLogger(__name__).warning("The database is away: %s", error)
        await asyncio.sleep(settings.PULSE_SECONDS)


async def _in_thread(work: Callable[[], None]) -> None:
    def run() -> None:
        try:
            work()
        finally:
            close_old_connections()

    await asyncio.to_thread(run)
