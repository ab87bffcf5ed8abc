"""The waiting browsers of one web process. Each costs a socket: no thread, no connection."""

import asyncio
import random
import re
import time
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qsl

from sleepingqueens.runtime import hooks
from sleepingqueens.runtime.web.asgi_types import Message, Receive, Scope, Send, client_address
from sleepingqueens.runtime.web.threads import ThreadQueue

from .pushes import push_for, watcher_of
from .questions import Questions
from .topics import (
    EVERYTHING,
    IN_DOUBT,
    Pass,
    Watcher,
    call_topic,
    game_topic,
    inbox_topic,
    open_pass,
    session_topic,
)
from .upgrades import is_outdated

STREAMS_PER_USER = 30
STREAMS_PER_ADDRESS = 300  # for visitors who are not signed in
TOLD_AT_ONCE, TOLD_A_SECOND = 4, 5  # of the browsers on one page that is not a table
PASS_ENDED = 4401
TOO_MANY_STREAMS = 4429
TRY_AGAIN_LATER = 1013
KEEP_ALIVE_SECONDS = 30  # under the minute after which proxies hang up
# Quiet sockets speak together, since waking the process costs more than they do.
TICK_SECONDS = 0.25

_PAGE = re.compile(r"[A-Za-z0-9-]{1,40}")

Check = Callable[[Pass], Awaitable[bool]]


class _Listener:
    """Keeps only the newest signal, since an older one says nothing more."""

    def __init__(self, held: Pass | None, page: str, game: str, watcher: Watcher | None) -> None:
        self.held, self.watcher = held, watcher
        self.page = page  # a game's id, or a name in its place
        self.must_ask = bool(page)  # whether it may hear of that page
        self.is_shut_out = False  # then the page is treated as one that does not exist
        self.game = game  # if the page goes by that game's versions
        self.has_changed = True  # it may have changed before the socket opened
        self.is_in_line = False
        self.call = ""
        self.version = 0  # the newest that was heard of
        self.told = 0
        self.has = 0  # the version that the page already shows
        self.in_doubt = held is not None
        self.woken = asyncio.Event()
        self.woken.set()

    async def wait(self) -> None:
        """For news, or until it is time to show that the line is alive."""
        loop = asyncio.get_running_loop()
        due = (loop.time() + KEEP_ALIVE_SECONDS) // TICK_SECONDS * TICK_SECONDS
        timer = loop.call_at(due, self.woken.set)
        try:
            await self.woken.wait()
        finally:
            timer.cancel()
        self.woken.clear()

    def hear_within(self, topic: str, seconds: float) -> None:
        """That its page has changed. Whatever else changes until then needs no second word."""

        def tell() -> None:
            self.is_in_line = False
            self.hear(topic, "")

        if not self.is_in_line:
            self.is_in_line = True
            asyncio.get_running_loop().call_later(random.uniform(seconds / 4, seconds), tell)

    def hear(self, topic: str, news: str) -> None:
        version, _, mover = news.partition(",")
        if self.is_shut_out and topic == game_topic(self.page):
            return
        if self.held and topic == session_topic(self.held.user):
            self.in_doubt, self.must_ask = True, bool(self.page)
        elif news == IN_DOUBT:
            self.must_ask = True
        elif news.startswith("/"):
            self.call = news
        elif version.isdecimal():
            self.version = max(self.version, int(version))
            if self.held and mover == self.held.user:
                self.has = max(self.has, int(version))
        else:
            self.has_changed = True
            self.must_ask |= topic == EVERYTHING and bool(self.page)
        self.woken.set()


class Hub:
    def __init__(self, is_signed_in: Check, threads: ThreadQueue) -> None:
        self._is_signed_in = is_signed_in
        self._threads = threads
        self._versions = Questions(hooks.versions_of)
        self._pages = Questions(hooks.may_listen)
        self._waiting: defaultdict[str, set[_Listener]] = defaultdict(set)
        self._streams: Counter[str] = Counter()

    def deliver(self, message: str) -> None:
        for signal in message.split():
            topic, _, version = signal.partition("=")
            # Each browser that is told fetches the page, so a crowd is told a few at a time.
            crowd = 0 if version else len(self._waiting.get(topic, ())) - TOLD_AT_ONCE
            for name in list(self._waiting) if topic == EVERYTHING else [topic]:
                for listener in self._waiting.get(name, ()):
                    if crowd > 0 and topic == game_topic(listener.page):
                        listener.hear_within(topic, crowd / TOLD_A_SECOND)
                    else:
                        listener.hear(topic, version)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        query = dict(parse_qsl(scope["query_string"].decode(errors="replace")))
        held = open_pass(query.get("pass", ""))
        await receive()
        if scope["path"] != "/live/" or not ("pass" in query or "game" in query):
            await send({"type": "websocket.close"})
            return
        await send({"type": "websocket.accept"})
        if "pass" in query and not held:
            await send({"type": "websocket.close", "code": PASS_ENDED})
            return
        user = held.user if held else ""
        owner = user or client_address(scope)
        if self._streams[owner] >= (STREAMS_PER_USER if user else STREAMS_PER_ADDRESS):
            reason = "Too many open tabs."
            await send({"type": "websocket.close", "code": TOO_MANY_STREAMS, "reason": reason})
            return
        page = query["game"] if _PAGE.fullmatch(query.get("game", "")) else ""
        topics = [game_topic(page) if "game" in query else inbox_topic(user)]
        topics += [session_topic(user)] if user else []
        topics += [call_topic(user)] if user and "no_calls" not in query else []
        if "static" in query and is_outdated(query["static"]):
            query = {}  # so it is told to fetch, and the answer reloads it
        game = page if "versions" in query else ""
        listener = _Listener(held, page, game, watcher_of(scope, query, held))
        self._streams[owner] += 1
        for topic in topics:
            self._waiting[topic].add(listener)
        forwarding = asyncio.create_task(self._forward(listener, send))
        try:
            while (await receive())["type"] != "websocket.disconnect":
                pass
        finally:
            forwarding.cancel()
            self._streams[owner] -= 1
            _drop_if_empty(self._streams, owner)
            for topic in topics:
                self._waiting[topic].discard(listener)
                _drop_if_empty(self._waiting, topic)

    async def _forward(self, listener: _Listener, send: Send) -> None:
        with suppress(OSError, RuntimeError):  # the browser left
            while True:
                await listener.wait()
                if not await self._may_listen(listener):
                    return await send({"type": "websocket.close", "code": PASS_ENDED})
                if not await self._settle_access(listener):
                    return await send({"type": "websocket.close", "code": TRY_AGAIN_LATER})
                await send({"type": "websocket.send", **await self._news_for(listener)})

    async def _news_for(self, listener: _Listener) -> Message:
        """One task asks and sends for each socket, so its tables arrive in order."""
        if call := listener.call:  # nothing else matters to a page that is leaving
            listener.call = ""
            return {"text": call}
        if listener.has_changed:
            listener.has_changed, listener.told = False, listener.version
            is_asked = listener.game and not listener.is_shut_out
            found = await self._versions.ask(listener.game) if is_asked else None
            return {"text": "changed" if found is None else str(found)}
        if listener.version <= listener.told:
            return {"text": "alive"}  # lets the page notice a dead line, which pings would not
        listener.told = listener.version
        watcher = listener.watcher if listener.told > listener.has else None
        if watcher and (push := await push_for(watcher, listener.told, self._threads)):
            listener.has = max(listener.has, push.version)
            return {"bytes": push.frame}
        return {"text": str(listener.told)}

    async def _settle_access(self, listener: _Listener) -> bool:
        """Checks that the socket may hear of its page. False if the database is away."""
        while listener.must_ask:
            listener.must_ask = False
            user = int(listener.held.user) if listener.held else 0
            if (is_allowed := await self._pages.ask((user, listener.page))) is None:
                return False
            if listener.is_shut_out == is_allowed:  # its page looks again, and is told why
                listener.is_shut_out, listener.has_changed = not is_allowed, True
                listener.version = listener.told = 0
        return True

    async def _may_listen(self, listener: _Listener) -> bool:
        if listener.held is None:
            return True
        if listener.in_doubt:
            listener.in_doubt = False
            if not await self._is_signed_in(listener.held):
                return False
        return listener.held.expires > time.time()


def _drop_if_empty(mapping: dict[str, Any], key: str) -> None:
    if not mapping[key]:
        del mapping[key]
