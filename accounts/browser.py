"""The guests whom a browser still knows while someone else is signed in on it.

A guest has no other way back. So each keeps a session, whose key waits in a cookie of its own.
"""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.http import HttpRequest, HttpResponse

from sleepingqueens.middleware import Handler

from .models import User
from .sessions import SessionStore, active_user, opens

LIFE = timedelta(days=365)
MOST = 30  # keys in the cookie, which has room for a hundred


def known_guests(request: HttpRequest) -> dict[User, SessionStore]:
    """The latest first."""
    known: dict[User, SessionStore] = {}
    keys = request.COOKIES.get(_cookie(), "").split(".")[:MOST]
    for key in (key for key in keys if key.isalnum()):
        session = SessionStore(key)
        guest = active_user(session.get(SESSION_KEY, 0))
        if guest and guest.is_guest and opens(key, guest):
            known.setdefault(guest, session)
    return known


def make_way(request: HttpRequest, user: User) -> None:
    """Before `user` signs in."""
    if isinstance(request.user, User) and request.user.is_guest and request.user != user:
        remember(request, request.user, dict(request.session.items()))
    forget(request, user)


def remember(request: HttpRequest, guest: User, data: Mapping[str, Any] | None = None) -> None:
    known = known_guests(request)
    if guest not in known:
        session = SessionStore()
        session.update(dict(data or {}))
        session[SESSION_KEY], session[HASH_SESSION_KEY] = (
            str(guest.pk),
            guest.get_session_auth_hash(),
        )
        session[BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[0]
        session.set_expiry(int(LIFE.total_seconds()))
        session.create()
        _store(request, {guest: session} | known)


def forget(request: HttpRequest, guest: User) -> None:
    known = known_guests(request)
    if session := known.pop(guest, None):
        session.delete()
    _store(request, known)


def keep_guests(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        before = request.COOKIES.get(_cookie(), "")
        response = get_response(request)
        if (keys := request.COOKIES.get(_cookie(), "")) != before:
            response.set_cookie(
                _cookie(),
                keys,
                max_age=LIFE if keys else 0,
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        return response

    return middleware


def _cookie() -> str:
    return f"{settings.SESSION_COOKIE_NAME}_guests"


def _store(request: HttpRequest, known: Mapping[User, SessionStore]) -> None:
    request.COOKIES[_cookie()] = ".".join(str(session.session_key) for session in known.values())
