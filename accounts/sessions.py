"""Sessions, and what hangs on them: a browser's pushes and sockets end when its session does."""

from typing import Any

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db import transaction
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from .hooks import tell_the_site
from .models import User


class SessionStore(db.SessionStore):
    def flush(self) -> None:
        user = User.objects.filter(pk=self.get(SESSION_KEY, 0)).first()
        super().flush()
        if user:
            tell_the_site("signed_out", user)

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


def is_signed_in(session: Session, user: User) -> bool:
    """Whether a request with this session would still be this player's."""
    data = session.get_decoded()
    return (
        user.is_active
        and session.expire_date > timezone.now()
        and data.get(SESSION_KEY) == str(user.pk)
        and constant_time_compare(data.get(HASH_SESSION_KEY, ""), user.get_session_auth_hash())
    )


def is_still_there(user_id: str, tag: str) -> bool:
    """For a socket, whose pass names its session by the start of the key."""
    user = User.objects.filter(pk=user_id, is_active=True).first()
    if user is None or not tag:
        return user is not None
    session = Session.objects.filter(pk__gte=tag).order_by("pk").first()
    return bool(session and session.pk.startswith(tag) and is_signed_in(session, user))
