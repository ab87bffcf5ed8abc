"""The API's requests on the event loop, where they queue behind people's and wait for news.

A view that has nothing to say yet answers anyway, with `X-Wait: TOPIC SECONDS`. That answer is held
back here. If the topic is signalled in time, the view is asked again; otherwise the answer is sent.
"""

import asyncio
import json
import resource
from collections import defaultdict
from typing import cast

from django.conf import settings

from sleepingqueens.runtime.live.topics import EVERYTHING

from .asgi_types import App, Message, Receive, Scope, Send

WAIT_HEADER = "X-Wait"
AT_ONCE = 2  # of all programs' requests, so a person's move waits behind no more than these
WAITS_A_TOPIC = 20


async def refuse_program(
    send: Send, status: int, code: str, message: str, retry_after: int = 0
) -> None:
    headers = [(b"content-type", b"application/json"), (b"cache-control", b"no-store")]
    headers += [(b"retry-after", b"%d" % retry_after)] if retry_after else []
    await send({"type": "http.response.start", "status": status, "headers": headers})
    body = json.dumps({"code": code, "message": message}).encode()
    await send({"type": "http.response.body", "body": body})


class Programs:
    def __init__(self, django: App) -> None:
        self._django = django
        self._turns = asyncio.Semaphore(AT_ONCE)
        self._waiting: defaultdict[str, set[asyncio.Future[None]]] = defaultdict(set)
        self._waits = 0
        # What is signalled while each view runs. It may have read the database just before.
        self._heard_meanwhile: dict[object, set[str]] = {}

    def deliver(self, message: str) -> None:
        if not (self._waiting or self._heard_meanwhile):
            return
        topics = {signal.partition("=")[0] for signal in message.split()}
        for heard in self._heard_meanwhile.values():
            heard |= topics
        for topic in list(self._waiting) if EVERYTHING in topics else topics:
            for woken in self._waiting.get(topic, ()):
                if not woken.done():
                    woken.set_result(None)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not scope["path"].startswith(settings.API_PREFIX):
            return await self._django(scope, receive, send)
        request, loop = await receive(), asyncio.get_running_loop()
        started, is_busy = loop.time(), self._turns.locked()
        while True:
            answer, heard = await self._ask(scope, request)
            headers = dict(answer[0]["headers"])
            topic, _, seconds = (
                headers.get(WAIT_HEADER.lower().encode(), b"").decode().partition(" ")
            )
            if not topic or (left := started + float(seconds) - loop.time()) <= 0:
                break
            if self._is_crowded(topic):
                said = "Too many requests are waiting. One for `turns` covers all your games."
                return await refuse_program(send, 429, "too_many_waits", said, 5)
            if heard.isdisjoint((topic, EVERYTHING)) and not await self._wait(topic, left, receive):
                break
        answer[0]["headers"] = [
            pair for pair in answer[0]["headers"] if pair[0].decode() != WAIT_HEADER.lower()
        ]
        if is_busy and answer[0]["status"] == 200:
            # A program keeps its connection for days, so a second web process would get no work.
            # A flood of refused requests should not reach that one too.
            answer[0]["headers"].append((b"connection", b"close"))
        for message in answer:
            await send(message)

    async def _ask(self, scope: Scope, request: Message) -> tuple[list[Message], set[str]]:
        answer: list[Message] = []

        async def again() -> Message:
            return request

        async def hold(message: Message) -> None:
            answer.append(message)

        async with self._turns:
            heard = self._heard_meanwhile[again] = set[str]()
            try:
                await self._django(scope, again, hold)
            finally:
                del self._heard_meanwhile[again]
        return answer, heard

    def _is_crowded(self, topic: str) -> bool:
        """Waiting programs get a quarter of the process's files, and browsers half."""
        is_full = 0 <= resource.getrlimit(resource.RLIMIT_NOFILE)[0] // 4 <= self._waits
        return is_full or len(self._waiting.get(topic, ())) >= WAITS_A_TOPIC

    async def _wait(self, topic: str, seconds: float, receive: Receive) -> bool:
        """Whether there is news."""
        woken: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        gone = asyncio.ensure_future(receive())
        self._waiting[topic].add(woken)
        self._waits += 1
        try:
            either = cast(list[asyncio.Future[object]], [woken, gone])
            await asyncio.wait(either, timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
            return woken.done()
        except asyncio.CancelledError:  # the server is stopping, so "nothing yet" is the answer
            return False
        finally:
            gone.cancel()
            self._waits -= 1
            self._waiting[topic].discard(woken)
            if not self._waiting[topic]:
                del self._waiting[topic]
