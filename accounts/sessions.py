"""Sessions, and what hangs on them: a browser's pushes and sockets end when its session does."""

from collections.abc import Sequence
from copy import deepcopy
from datetime import datetime, timedelta
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import UpdateError
from django.contrib.sessions.middleware import SessionMiddleware
from django.contrib.sessions.models import Session
from django.db import OperationalError, transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from sleepingqueens.runtime.database.prepared import Prepared
from sleepingqueens.runtime.live.topics import TAG_LENGTH

from . import hooks
from .models import PlayerKind, User

SIDE_KEY = "side"  # who is playing, if it is someone on the device of the session's player


@Prepared
def _data_of(key: str, now: datetime) -> QuerySet[Session, Any]:
    found = Session.objects.filter(pk=key, expire_date__gt=now)
    return found.values_list("session_data", "expire_date")


@Prepared
def _first_from(tag: str) -> QuerySet[Session]:
    return Session.objects.filter(pk__gte=tag).order_by("pk")[:1]


@Prepared
def _active(user_id: int | str) -> QuerySet[User]:
    return User.objects.filter(pk=user_id, is_active=True).exclude(kind=PlayerKind.BOT)


@lru_cache(maxsize=1024)
def _decoded(data: str, _signing_key: str) -> dict[str, Any]:
    """Every move and every push reads a session, whose signature need be checked only once."""
    return SessionStore().decode(data)


class SessionStore(db.SessionStore):
    _ends_at: datetime | None = None

    def load(self) -> dict[str, Any]:
        for data, ends_at in _data_of(self.session_key, timezone.now()):
            self._ends_at = ends_at
            return deepcopy(_decoded(data, settings.SECRET_KEY))
        self._session_key = None
        return {}

    def save(self, must_create: bool = False) -> None:
        """Django takes any failed update for a session that was deleted, and answers 400."""
        try:
            super().save(must_create)
        except UpdateError as error:
            if isinstance(error.__context__, OperationalError):
                raise error.__context__ from None
            raise

    def renew(self) -> None:
        """Saving starts its time anew, in the row and the cookie. Once a day is enough."""
        if self._ends_at and self.get_expiry_date() - self._ends_at > timedelta(days=1):
            self.modified = True

    def flush(self) -> None:
        user = User.objects.filter(pk=self.get(SESSION_KEY, 0)).first()
        super().flush()
        if user:
            hooks.signed_out(user)

    @transaction.atomic
    def cycle_key(self) -> None:
        """The same browser goes on under a new key, and so do the rows that point at it."""
        old, data = self.session_key, dict(self.items())
        self.create()
        self.update(data)
        if old:
            for link in Session._meta.related_objects:
                rows: Any = link.related_model._base_manager
                rows.filter(**{link.field.name: old}).update(**{link.field.name: self.session_key})
            self.delete(old)


class Middleware(SessionMiddleware):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        """A page that only reads is worth showing even if its session cannot be renewed."""
        try:
            return super().process_response(request, response)
        except OperationalError:
            if request.method not in ("GET", "HEAD"):
                raise
            return response


def active_user(user_id: int | str) -> User | None:
    return next(iter(_active(user_id)), None)


def is_signed_in(session: Session, user: User) -> bool:
    """Whether a request with this session would still be this player's."""
    return session.expire_date > timezone.now() and _names(session.get_decoded(), user)


def opens(key: str, user: User) -> bool:
    """The same, for the key in a cookie."""
    return _names(SessionStore(key).load(), user)


def is_still_there(user_id: str, tag: str) -> bool:
    """For a socket, whose pass names its session by the start of the key."""
    user = active_user(user_id)
    return user is not None and any(
        found.pk[:TAG_LENGTH] == tag and is_signed_in(found, user) for found in _first_from(tag)
    )


def are_still_there(passes: Sequence[tuple[str, str]]) -> dict[tuple[str, str], bool]:
    """`is_still_there` for many. Two queries settle all that are, and the rest are few."""
    users = User.objects.in_bulk([user_id for user_id, _ in passes])
    spans = [Q(pk__range=(tag, tag + "z" * 32)) for _, tag in passes]
    sessions = Session.objects.filter(Q(*spans, _connector=Q.OR))
    found = {session.pk[:TAG_LENGTH]: session for session in sessions}

    def settle(user_id: str, tag: str) -> bool:
        session, user = found.get(tag), users.get(int(user_id))
        return is_signed_in(session, user) if session and user else is_still_there(user_id, tag)

    return {held: settle(*held) for held in passes}


def _names(data: dict[str, Any], user: User) -> bool:
    if user.device_of_id:
        owner = active_user(user.device_of_id) if data.get(SIDE_KEY) == user.pk else None
        return user.is_active and owner is not None and _names(data, owner)
    return (
        user.is_active
        and data.get(SESSION_KEY) == str(user.pk)
        and constant_time_compare(data.get(HASH_SESSION_KEY, ""), user.get_session_auth_hash())
    )
