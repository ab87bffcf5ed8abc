"""A browser sends a host's cookies to every port, so each site needs names of its own."""

import secrets

from django.conf import settings
from django.contrib.sessions.models import Session
from django.http import HttpRequest, HttpResponse

from sleepingqueens.runtime.web.middleware import Handler

from .keys import shared_key


def adopt_cookie_name() -> None:
    settings.SESSION_COOKIE_NAME = shared_key("cookie", _first_name)


def _first_name() -> str:
    """Browsers hold the sessions of releases 1.0.0 and 2.0.0 under Django's name."""
    return "sessionid" if Session.objects.exists() else f"queens_{secrets.token_hex(6)}"


def keep_own_form_token(get_response: Handler) -> Handler:
    """Signing in next door changes `csrftoken`, so our open pages are checked against a copy."""

    def middleware(request: HttpRequest) -> HttpResponse:
        shared, own = settings.CSRF_COOKIE_NAME, f"{settings.SESSION_COOKIE_NAME}_forms"
        sent = request.POST.get("csrfmiddlewaretoken") or request.headers.get("X-CSRFToken")
        echoes_the_cookie = sent and sent == request.COOKIES.get(shared)  # as programs do
        if own in request.COOKIES and not echoes_the_cookie:
            request.COOKIES[shared] = request.COOKIES[own]
        response = get_response(request)
        if given := response.cookies.get(shared):
            response.cookies[own] = given.value
            response.cookies[own].update(given)
        return response

    return middleware
