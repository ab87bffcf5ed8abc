import json
from collections.abc import Iterator

from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from accounts import repeats
from accounts.models import User
from games.engine import BadRecord, Record
from games.engine.errors import Oversized
from games.engine.reading import read_bytes
from games.play import limits
from games.play.presenters.words import explain
from games.play.refusals import Invalid
from games.play.selectors.access import Right
from games.play.services.locks import lock_user
from games.replays.models import Upload

MOST_GAMES = 3000
MOST_FAULTS = 20


class Several(Invalid):
    """The file holds more than one record, so nothing is kept until one is picked."""

    def __init__(self, found: list[Record | BadRecord], *, has_more: bool) -> None:
        super().__init__(
            "several_records", _("This file has more than one game. Pick one to watch.")
        )
        self.found, self.has_more = found, has_more


def keep(*, data: bytes, user: User | None, key: str) -> str:
    """Returns the upload's id. `key` lets a form that is sent twice store one upload."""
    rest = read_bytes(data)
    found = _first_records(rest)
    if not found:
        raise Invalid("no_record", _("Choose a file, or paste a record."))
    if len(found) > 1 and any(isinstance(one, Record) for one in found):
        raise Several(found, has_more=next(rest, None) is not None)
    try:
        if isinstance(first := found[0], BadRecord):
            raise first
        record = first.without_unused_piles()
    except BadRecord as error:
        raise Invalid("bad_record", explain(error)) from error
    text = json.dumps(record.to_json())

    @transaction.atomic
    def store() -> str:
        owner = user and lock_user(user, Right.MEET_STRANGERS)
        return Upload.objects.create(user=owner, record=text).id

    return repeats.once(key and salted_hmac("upload", key + text).hexdigest(), store)


def tidy() -> None:
    Upload.objects.filter(created_at__lt=timezone.now() - limits.UPLOAD_LIFE).delete()


def _first_records(records: Iterator[Record | BadRecord]) -> list[Record | BadRecord]:
    found: list[Record | BadRecord] = []
    faults = 0
    for one in records:
        found.append(one)
        faults += isinstance(one, BadRecord)
        if isinstance(found[0], Oversized) or faults == MOST_FAULTS or len(found) == MOST_GAMES:
            break
    return found
