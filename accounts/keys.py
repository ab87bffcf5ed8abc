"""The site's keys. They are in the database, so every process and every backup has the same."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.models import Session
from django.core import signing
from django.db import transaction
from django.db.models import QuerySet

from sleepingqueens.runtime.database.prepared import Prepared

from .models import Key, PlayerKind, User
from .sessions import SessionStore

SIGNING = "signing"
_SALT = SessionStore().key_salt


@Prepared
def _named(name: str) -> QuerySet[Key]:
    return Key.objects.filter(name=name)


def shared_key(name: str, make: Callable[[], str]) -> str:
    key: Key | None = next(iter(_named(name)), None)
    return (key or Key.objects.get_or_create(name=name, defaults={"value": make()})[0]).value


def adopt_shared_secret_key() -> None:
    """The first start settles the key, so no later change of SQ_SECRET_KEY loses anyone."""
    key = next(iter(_named(SIGNING)), None) or _settle_key()
    settings.SECRET_KEY = key.value


@transaction.atomic
def _settle_key() -> Key:
    """Releases 1.0.0 and 2.0.0 signed with SQ_SECRET_KEY, of which they kept no copy, or else with
    the key named `secret`."""
    given = settings.GIVEN_SECRET_KEY
    sessions = Session.objects.iterator()
    is_given_in_use = given and any(_is_signed_with(given, session) for session in sessions)
    stored = None if is_given_in_use else Key.objects.filter(name="secret").first()
    value = stored.value if stored else given or str(settings.SECRET_KEY)
    key, is_new = Key.objects.get_or_create(name=SIGNING, defaults={"value": value})
    if is_new:
        Key.objects.filter(name="secret").delete()
        settings.SECRET_KEY = value
        if not is_given_in_use:
            _rescue_guests()
    return key


def _rescue_guests() -> None:
    """Signs anew the guests' sessions whose key is gone. Everyone else has another way in.

    The rows are our own, so their contents need no signature. What cannot be checked is whether a
    new password has ended one, and a guest has none.
    """
    guests = User.objects.filter(kind=PlayerKind.GUEST, suspensions=0)
    for session in Session.objects.all():
        if _is_signed_with(str(settings.SECRET_KEY), session):
            continue
        data = _contents(session)
        was_a_guests = "seen_on" in data  # and not a child's, which a hand-over has ended
        if was_a_guests and (guest := guests.filter(pk=data.get(SESSION_KEY, 0)).first()):
            data[HASH_SESSION_KEY] = guest.get_session_auth_hash()
            session.session_data = SessionStore().encode(data)
            session.save()


def _is_signed_with(key: str, session: Session) -> bool:
    try:
        signing.Signer(key=key, salt=_SALT).unsign(session.session_data)
    except signing.BadSignature:
        return False
    return True


def _contents(session: Session) -> dict[str, Any]:
    signer = signing.Signer()
    payload = session.session_data.partition(signer.sep)[0]
    return dict(signer.unsign_object(signer.sign(payload)))
