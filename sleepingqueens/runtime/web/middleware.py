from collections.abc import Callable
from contextlib import suppress
from urllib.parse import unquote_to_bytes

from django.conf import settings
from django.core.exceptions import BadRequest, DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_vary_headers

Handler = Callable[[HttpRequest], HttpResponse]

CONTENT_SECURITY_POLICY = (
    "default-src 'self'; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)
# Read by parsers that say what is wrong, and never stored or searched for as they are.
_PARSED_FIELDS = ("move", "ply", "record")


def protect_pages(get_response: Handler) -> Handler:
    """No page is cached or runs inline script, unless its view says otherwise."""

    def middleware(request: HttpRequest) -> HttpResponse:
        _screen(request)
        response = get_response(request)
        if not (settings.DEBUG and response.status_code >= 400):  # debug pages style themselves
            response.headers.setdefault("Content-Security-Policy", _policy(request))
        response.headers.setdefault("Cache-Control", "private, no-store")
        patch_vary_headers(response, ["HX-Request"])
        return response

    return middleware


def _policy(request: HttpRequest) -> str:
    """Safari 15 does not count a socket as 'self'. A policy cannot name an IPv6 address."""
    with suppress(DisallowedHost):
        if not (host := request.get_host()).startswith("["):
            return f"{CONTENT_SECURITY_POLICY}; connect-src 'self' ws://{host} wss://{host}"
    return CONTENT_SECURITY_POLICY


def _screen(request: HttpRequest) -> None:
    """Keeps out what is not text. PostgreSQL cannot store a NUL, or even search for one."""
    if "\0" in request.path or b"\0" in unquote_to_bytes(request.META.get("QUERY_STRING", "")):
        raise BadRequest("NUL in the address")
    if any("\0" in v for k, v in request.META.items() if type(v) is str and k != "HTTP_COOKIE"):
        raise BadRequest("NUL in a header")
    for name, values in request.POST.lists():
        if name not in _PARSED_FIELDS and "\0" in "".join([name, *values]):
            raise BadRequest("NUL in a form")
    # Dropped and not refused, or that browser could open no page until the cookie expired.
    request.COOKIES = {name: value for name, value in request.COOKIES.items() if "\0" not in value}
