"""The waiting browsers of one web process. Each costs a socket: no thread, no database."""

import asyncio
from collections import Counter, defaultdict
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qsl

from sleepingqueens.asgi_types import Receive, Scope, Send, client_address

from .topics import EVERYTHING, game_topic, inbox_topic, read_pass

STREAMS_PER_USER = 30
STREAMS_PER_ADDRESS = 300  # for visitors who are not signed in
TOO_MANY_STREAMS = 4429
KEEP_ALIVE_SECONDS = 20


class Hub:
    def __init__(self) -> None:
        self._waiting: defaultdict[str, set[asyncio.Queue[str]]] = defaultdict(set)
        self._streams: Counter[str] = Counter()

    def deliver(self, message: str) -> None:
        for signal in message.split():
            topic, _, version = signal.partition("=")
            for name in list(self._waiting) if topic == EVERYTHING else [topic]:
                for queue in self._waiting.get(name, ()):
                    if queue.full():
                        queue.get_nowait()  # only the newest matters
                    queue.put_nowait(version or "changed")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        query = dict(parse_qsl(scope["query_string"].decode(errors="replace")))
        user = read_pass(query.get("pass", ""))
        await receive()
        if scope["path"] != "/live/" or not (user or "game" in query):
            await send({"type": "websocket.close"})
            return
        topic = game_topic(query["game"]) if "game" in query else inbox_topic(user or "")
        owner = user or client_address(scope)
        await send({"type": "websocket.accept"})
        if self._streams[owner] >= (STREAMS_PER_USER if user else STREAMS_PER_ADDRESS):
            reason = "Too many open tabs."
            await send({"type": "websocket.close", "code": TOO_MANY_STREAMS, "reason": reason})
            return
        queue: asyncio.Queue[str] = asyncio.Queue(1)
        queue.put_nowait("changed")  # whatever happened before we listened
        self._streams[owner] += 1
        self._waiting[topic].add(queue)
        forwarding = asyncio.create_task(_forward(queue, send))
        try:
            while (await receive())["type"] != "websocket.disconnect":
                pass
        finally:
            forwarding.cancel()
            self._streams[owner] -= 1
            self._waiting[topic].discard(queue)
            _drop_if_empty(self._streams, owner)
            _drop_if_empty(self._waiting, topic)


async def _forward(queue: asyncio.Queue[str], send: Send) -> None:
    with suppress(OSError, RuntimeError):  # the browser left
        while True:
            try:
                async with asyncio.timeout(KEEP_ALIVE_SECONDS):
                    text = await queue.get()
            except TimeoutError:
                text = "alive"  # lets the page notice a dead line, which pings would not
            await send({"type": "websocket.send", "text": text})


def _drop_if_empty(mapping: dict[str, Any], key: str) -> None:
    if not mapping[key]:
        del mapping[key]
