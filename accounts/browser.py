"""The guests whom a browser still knows while someone else is signed in on it.

A guest has no other way back. So their session stays, and its key waits in a cookie of its own.
"""

from collections.abc import Mapping
from datetime import timedelta

from django.conf import settings
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.http import HttpRequest, HttpResponse

from sleepingqueens.runtime.web.middleware import Handler

from .models import User
from .sessions import SessionStore, active_user, opens

LIFE = timedelta(days=365)
MOST = 30  # guests per browser; the cookie could hold a hundred


def known_guests(request: HttpRequest) -> dict[User, SessionStore]:
    """The guests whom this browser can still be, the latest first."""
    known: dict[User, SessionStore] = {}
    keys = request.COOKIES.get(_cookie(), "").split(".")[:MOST]
    for key in (key for key in keys if key.isalnum()):
        session = SessionStore(key)
        guest = active_user(session.get(SESSION_KEY, 0))
        if guest and guest.is_guest and opens(key, guest):
            known.setdefault(guest, session)
    return known


def make_way(request: HttpRequest, user: User) -> None:
    """Before `user` signs in. No session is destroyed, or a second tap, which sends the cookies
    from before, would lose the guest."""
    known, before = known_guests(request), request.user
    if isinstance(before, User) and before.is_guest and before != user:
        request.session.save()
        known = {before: SessionStore(request.session.session_key)} | known
        request.session = SessionStore()
    known.pop(user, None)
    _store(request, known)


def remember(request: HttpRequest, guest: User) -> None:
    """For a guest whose session release 2.0.0 ended when someone else signed in."""
    known = known_guests(request)
    if guest not in known:
        session = SessionStore()
        session[SESSION_KEY] = str(guest.pk)
        session[HASH_SESSION_KEY] = guest.get_session_auth_hash()
        session.set_expiry(int(LIFE.total_seconds()))
        session.create()
        _store(request, {guest: session} | known)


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
