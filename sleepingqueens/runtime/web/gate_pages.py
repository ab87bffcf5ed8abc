"""The gate's answers: a page with a way back, in the reader's language."""

import asyncio
from contextlib import suppress
from functools import lru_cache
from importlib import import_module
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import auth
from django.db import Error, connections
from django.http import HttpRequest, parse_cookie
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext_noop

from .asgi_types import Scope, Send
from .middleware import CONTENT_SECURITY_POLICY

UPLOAD_PATH = "/records/"
_REASONS = {
    400: gettext_noop("We could not understand that request. Check the address and try again."),
    408: gettext_noop("The request took too long to arrive."),
    413: gettext_noop(
        "That is too much data: a record can be 1 MB, a file of many 3 MB, a class list 20,000 characters, and any other form 64 KB."
    ),
    429: gettext_noop("Too many requests from your address. Wait ten seconds and try again."),
}


async def refuse(status: int, scope: Scope, send: Send, *, retry_after: int = 0) -> None:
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
