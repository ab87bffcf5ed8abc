"""Turns away floods and oversized or dawdling bodies before they can hold one of Django's threads."""

import asyncio
import codecs
import re
import time
from collections import Counter
from contextlib import suppress
from functools import lru_cache
from importlib import import_module
from string import punctuation
from urllib.parse import quote_from_bytes, urlsplit

from django.conf import settings
from django.contrib import auth
from django.db import Error, connections
from django.http import HttpRequest, parse_cookie
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.http import parse_header_parameters
from django.utils.translation import gettext_noop

from sleepingqueens.runtime.live.relay import redis_client

from .asgi_types import App, Message, Receive, Scope, Send, client_address
from .middleware import CONTENT_SECURITY_POLICY
from .programs import refuse_program

WINDOW_SECONDS = 10
SHARE_EVERY = 50  # requests from one address between reports to Redis
BODY_SECONDS = 30
# Python has codecs that are no character sets, such as idna, and some that yield invalid text.
_CHARSETS = ("utf-8", "ascii", "iso8859", "cp125", "cp949", "euc_kr")
UPLOAD_PATH = "/records/"
_REASONS = {
    400: gettext_noop("We could not understand that request. Check the address and try again."),
    408: gettext_noop("The request took too long to arrive."),
    413: gettext_noop(
        "That is too much data: a record can be 1 MB, a file of many 3 MB, a class list 20,000 characters, and any other form 64 KB."
    ),
    429: gettext_noop("Too many requests from your address. Wait ten seconds and try again."),
}
_FOR_PROGRAMS = {
    400: ("bad_request", "The Content-Type header cannot be read."),
    408: ("request_too_slow", _REASONS[408]),
    413: ("too_large", "A request can be 64 KB at most."),
    429: ("too_many_requests", _REASONS[429]),
}


async def refuse(status: int, scope: Scope, send: Send, *, retry_after: int = 0) -> None:
    """Answers with a page that has a way back, in the reader's language."""
    if scope["path"].startswith(settings.API_PREFIX):
        return await refuse_program(send, status, *_FOR_PROGRAMS[status], retry_after)
    headers = {name.decode("latin1"): value.decode("latin1") for name, value in scope["headers"]}
    request = HttpRequest()
    request.COOKIES = parse_cookie(headers.get("cookie", "").replace("\\", ""))
    request.META["HTTP_ACCEPT_LANGUAGE"] = headers.get("accept-language", "")
    language = translation.get_language_from_request(request)
    if status != 429 and settings.SESSION_COOKIE_NAME in request.COOKIES:  # a flood gets no query
        with suppress(TimeoutError, Error):
            language = await asyncio.wait_for(asyncio.to_thread(_chosen, request), 1) or language
    back = None if "hx-request" in headers else _way_back(scope, headers)
    answer = {
        "content-type": f"text/{'plain' if back is None else 'html'}; charset=utf-8",
        "cache-control": "no-store",
        "content-security-policy": CONTENT_SECURITY_POLICY,
        "x-content-type-options": "nosniff",
        **({"retry-after": str(retry_after)} if retry_after else {}),
    }
    encoded = [(name.encode(), value.encode()) for name, value in answer.items()]
    await send({"type": "http.response.start", "status": status, "headers": encoded})
    await send({"type": "http.response.body", "body": _body(status, language, back)})


class Gate:
    def __init__(self, app: App) -> None:
        self._app = app
        self._window = 0
        self._here: Counter[str] = Counter()
        self._elsewhere: dict[str, int] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # Counted apart, so that one pupil's bot cannot shut out the class behind the same address.
        of_programs = " api" if scope["path"].startswith(settings.API_PREFIX) else ""
        if self._is_flood(client_address(scope) + of_programs):
            return await refuse(429, scope, send, retry_after=WINDOW_SECONDS)
        limits = settings.LARGER_BODIES.items()
        larger = (most for path, most in limits if re.fullmatch(path, scope["path"]))
        limit = next(larger, settings.MAX_BODY_BYTES)
        if int(dict(scope["headers"]).get(b"content-length", 0)) > limit:
            return await refuse(413, scope, send)
        body = bytearray()
        try:
            async with asyncio.timeout(BODY_SECONDS):
                while True:
                    message = await receive()
                    body += message.get("body", b"")
                    if len(body) > limit or not message.get("more_body"):
                        break
        except TimeoutError:
            return await refuse(408, scope, send)
        if len(body) > limit:
            return await refuse(413, scope, send)
        if message["type"] == "http.disconnect":
            return None
        if not _has_readable_type(scope):
            return await refuse(400, scope, send)
        # WSGI takes only ASCII here, and reads no body without a length, which a chunked one lacks.
        query = quote_from_bytes(scope.get("query_string", b""), punctuation).encode()
        headers = [pair for pair in scope["headers"] if pair[0] != b"content-length"]
        headers.append((b"content-length", b"%d" % len(body)))
        scope = {**scope, "query_string": query, "headers": headers}

        unread = [{"type": "http.request", "body": bytes(body)}]

        async def whole_body() -> Message:
            """And after that, word that the reader has gone."""
            return unread.pop() if unread else await receive()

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


def _has_readable_type(scope: Scope) -> bool:
    """Django decodes the query by this header, before it has anything in place to catch an error."""
    content_type = b",".join(value for name, value in scope["headers"] if name == b"content-type")
    try:
        charset = parse_header_parameters(content_type.decode("latin1"))[1].get("charset", "utf-8")
        return codecs.lookup(charset).name.startswith(_CHARSETS)
    except LookupError:
        return True  # Django ignores an unknown one
    except (ValueError, TypeError):
        return False


def _chosen(request: HttpRequest) -> str:
    """The language that the reader's account has chosen, if any."""
    store = import_module(settings.SESSION_ENGINE).SessionStore
    request.session = store(request.COOKIES[settings.SESSION_COOKIE_NAME])
    try:
        return getattr(auth.get_user(request), "language", "")
    finally:
        connections.close_all()


def _way_back(scope: Scope, headers: dict[str, str]) -> str:
    """The page that was asked for, or that held the form. Always an address on this site."""
    path, query = "", ""
    with suppress(ValueError):
        if scope.get("method") == "GET":
            path, query = scope["path"], scope.get("query_string", b"").decode()
        elif (before := urlsplit(headers.get("referer", ""))).netloc == headers.get("host"):
            path, query = before.path, before.query
        elif scope["path"] == UPLOAD_PATH:
            path = scope["path"]
    address = f"{path}?{query}".rstrip("?")
    is_local = address.startswith("/") and address[1:2] not in "/\\" and address.isprintable()
    return address if is_local and len(address) < 500 else ""


@lru_cache(256)
def _body(status: int, language: str, back: str | None) -> bytes:
    with translation.override(language):
        message = translation.gettext(_REASONS[status])
        if back is None:
            return message.encode()
        context = {"message": message, "back": back, "bare": True}
        return render_to_string("refused.html", context).encode()
