"""Sends a player their table over the socket, which saves the request that would fetch it."""

import asyncio
import zlib
from typing import NamedTuple

from django.conf import settings
from django.http import parse_cookie

from sleepingqueens.runtime import hooks
from sleepingqueens.runtime.live.topics import Watcher
from sleepingqueens.runtime.web.asgi_types import Scope
from sleepingqueens.runtime.web.threads import ThreadQueue

from . import blocking
from .topics import Pass

PATIENCE_SECONDS = 2  # then the page is only told to fetch


class Push(NamedTuple):
    version: int
    frame: bytes  # the version, a line break and the fragment, deflated


def watcher_of(scope: Scope, query: dict[str, str], held: Pass | None) -> Watcher | None:
    """A pass is in an address, which a proxy may log. So cards go only where its cookie is too."""
    header = b"; ".join(value for name, value in scope.get("headers", ()) if name == b"cookie")
    key = parse_cookie(header.decode("latin1")).get(settings.SESSION_COOKIE_NAME, "")
    is_theirs = held and held.session and key.isalnum() and key.startswith(held.session)
    if not (held and is_theirs and "game" in query and "push" in query):
        return None
    language = query["push"] if query["push"] in dict(settings.LANGUAGES) else "en"
    return Watcher(query["game"], held.user, key, language, "story" in query)


async def push_for(watcher: Watcher, version: int, threads: ThreadQueue) -> Push | None:
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            push: Push | None = await blocking.run(threads, _draw, watcher, version)
            return push
    except TimeoutError:
        return None


def _draw(watcher: Watcher, at_least: int) -> Push | None:
    if not (drawn := next(filter(None, hooks.draw_page(watcher, at_least)), None)):
        return None
    version, html = drawn
    return Push(version, zlib.compress(f"{version}\n{html}".encode(), level=1))
