"""Sessions from release 1.0.0 or 2.0.0, which kept no copy of the SQ_SECRET_KEY that signed them."""

from typing import Any

from django.conf import settings
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.models import Session
from django.core import signing

from .models import PlayerKind, User
from .sessions import SessionStore

_SALT = SessionStore().key_salt


def any_signed_with(key: str) -> bool:
    return any(_is_signed_with(key, session) for session in Session.objects.iterator())


def rescue_guests() -> None:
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
