"""Turns away floods and oversized or dawdling bodies before they can hold one of Django's threads."""

import asyncio
import time
from collections import Counter
from contextlib import suppress

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext_noop

from .asgi_types import App, Message, Receive, Scope, Send, client_address
from .live.relay import redis_client

WINDOW_SECONDS = 10
SHARE_EVERY = 50  # requests from one address between reports to Redis
BODY_SECONDS = 30
UPLOAD_PATH = "/records/"

_REASONS = {
    408: gettext_noop("The request took too long to arrive."),
    413: gettext_noop("That is too much data: a record can be 1 MB, and any other form 64 KB."),
    429: gettext_noop("Too many requests from your address. Wait ten seconds and try again."),
}


class Gate:
    def __init__(self, app: App) -> None:
        self._app = app
        self._window = 0
        self._here: Counter[str] = Counter()
        self._elsewhere: dict[str, int] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if self._is_flood(client_address(scope)):
            return await _refuse(429, scope, send)
        limit = (
            settings.MAX_UPLOAD_BYTES if scope["path"] == UPLOAD_PATH else settings.MAX_BODY_BYTES
        )
        if int(dict(scope["headers"]).get(b"content-length", 0)) > limit:
            return await _refuse(413, scope, send)
        body = bytearray()
        try:
            async with asyncio.timeout(BODY_SECONDS):
                while True:
                    message = await receive()
                    body += message.get("body", b"")
                    if len(body) > limit or not message.get("more_body"):
                        break
        except TimeoutError:
            return await _refuse(408, scope, send)
        if len(body) > limit:
            return await _refuse(413, scope, send)
        if message["type"] == "http.disconnect":
            return None

        async def whole_body() -> Message:
            return {"type": "http.request", "body": bytes(body)}

        return await self._app(scope, whole_body, _impatient(send))

    def _is_flood(self, address: str) -> bool:
        window = int(time.time() // WINDOW_SECONDS)
        if window != self._window:
            self._window, self._here, self._elsewhere = window, Counter(), {}
        self._here[address] += 1
        count = self._here[address]
        if settings.REDIS_URL and count % SHARE_EVERY == 0:
            loop = asyncio.get_running_loop()
            loop.run_in_executor(
                None, _share, f"{window}:{address}", address, count, self._elsewhere
            )
        return (
            count + self._elsewhere.get(address, 0) > settings.REQUESTS_PER_SECOND * WINDOW_SECONDS
        )


def _impatient(send: Send) -> Send:
    """Gives up on a reader who stops reading, so that the thread behind the answer is freed."""
    stalled = False

    async def send_or_give_up(message: Message) -> None:
        nonlocal stalled
        if not stalled:
            try:
                async with asyncio.timeout(BODY_SECONDS):
                    await send(message)
            except TimeoutError:
                stalled = True

    return send_or_give_up


def _share(key: str, address: str, count: int, elsewhere: dict[str, int]) -> None:
    """Learn how many requests the other web processes had from this address."""
    from redis import RedisError

    with suppress(RedisError):  # then each process counts for itself
        pipeline = redis_client().pipeline()
        pipeline.incrby(f"requests:{key}", SHARE_EVERY)
        pipeline.expire(f"requests:{key}", 2 * WINDOW_SECONDS)
        elsewhere[address] = max(0, pipeline.execute()[0] - count)


async def _refuse(status: int, scope: Scope, send: Send) -> None:
    korean = dict(scope["headers"]).get(b"accept-language", b"").startswith(b"ko")
    with translation.override("ko" if korean else "en"):
        body = translation.gettext(_REASONS[status]).encode()
    headers = [(b"content-type", b"text/plain; charset=utf-8"), (b"cache-control", b"no-store")]
    if status == 429:
        headers.append((b"retry-after", b"%d" % WINDOW_SECONDS))
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": body})
