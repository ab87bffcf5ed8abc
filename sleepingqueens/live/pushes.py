"""Sends a player their table over the socket, which saves the request that would fetch it."""

import asyncio
import zlib
from itertools import islice
from typing import NamedTuple

from django.conf import settings
from django.http import parse_cookie

from sleepingqueens.asgi_types import Scope
from sleepingqueens.crew import Crew

from . import errands
from .topics import Pass

PATIENCE_SECONDS = 2  # then the page is only told to fetch
GAMES_AT_ONCE = 500


class Watcher(NamedTuple):
    """A table's page, with what a request from it would say."""

    game: str
    user: str
    session_key: str
    language: str
    whole_story: bool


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


class Tables:
    def __init__(self, drawing: Crew) -> None:
        self._drawing, self._asking = drawing, Crew("versions", 1)
        self._asked: dict[str, asyncio.Future[int | None]] = {}
        self._answering: asyncio.Task[None] | None = None

    async def push_for(self, watcher: Watcher, version: int) -> Push | None:
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                push: Push | None = await errands.run(self._drawing, _draw, watcher, version)
                return push
        except TimeoutError:
            return None

    async def version_of(self, game: str) -> int | None:
        """After a restart every page asks, so one query answers many."""
        if game not in self._asked:
            self._asked[game] = asyncio.get_running_loop().create_future()
        if self._answering is None or self._answering.done():
            self._answering = asyncio.create_task(self._answer())
        return await asyncio.shield(self._asked[game])

    async def _answer(self) -> None:
        while games := list(islice(self._asked, GAMES_AT_ONCE)):
            waiting = [self._asked.pop(game) for game in games]
            versions = await errands.run(self._asking, errands.named("ON_VERSIONS"), games) or {}
            for game, answer in zip(games, waiting, strict=True):
                answer.set_result(versions.get(game))


def _draw(watcher: Watcher, at_least: int) -> Push | None:
    if not (drawn := errands.named("ON_PUSH")(watcher, at_least)):
        return None
    version, html = drawn
    return Push(version, zlib.compress(f"{version}\n{html}".encode(), level=1))
