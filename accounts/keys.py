"""The site's keys. They are in the database, so every process and every backup has the same."""

from collections.abc import Callable

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet

from sleepingqueens.runtime.database.prepared import Prepared

from . import old_sessions
from .models import Key

SIGNING = "signing"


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
    """Releases 1.0.0 and 2.0.0 signed with SQ_SECRET_KEY, or else with the key named `secret`."""
    given = settings.GIVEN_SECRET_KEY
    is_given_in_use = given and old_sessions.any_signed_with(given)
    stored = None if is_given_in_use else Key.objects.filter(name="secret").first()
    value = stored.value if stored else given or str(settings.SECRET_KEY)
    key, is_new = Key.objects.get_or_create(name=SIGNING, defaults={"value": value})
    if is_new:
        Key.objects.filter(name="secret").delete()
        settings.SECRET_KEY = value
        if not is_given_in_use:
            old_sessions.rescue_guests()
    return key
