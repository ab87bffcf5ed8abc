"""Every way in which a row can point at a player, and what a merge, an erasure and an export do
with it. Each room lists its own in its belongings.py, and a test fails for any that nobody lists."""

from collections.abc import Iterator
from enum import Enum, auto
from itertools import chain
from typing import Any, NamedTuple

from django.db.models import Exists, F, Model, OuterRef, Q, QuerySet, UniqueConstraint

from accounts.models import User
from sleepingqueens.runtime.hooks import Hook


class Fate(Enum):
    MOVES = auto()  # to the account. Where that has such a row already, the account's stays.
    GOES = auto()
    IS_CLEARED = auto()  # the row stays, and names nobody
    STAYS = auto()  # with the nameless row that is left of the player
    IS_RECOUNTED = auto()  # from the games, once they have moved
    BY_SERVICE = auto()  # the service, or a room's listener in it, decides row by row


MOVES, GOES, IS_CLEARED, STAYS, IS_RECOUNTED, BY_SERVICE = Fate


class Section(NamedTuple):
    """A list in the player's download. No columns means all, and `key=column` renames one."""

    name: str
    columns: str = ""
    only: Q = Q()


class Belonging(NamedTuple):
    model: type[Model]
    field: str
    merged: Fate
    erased: Fate
    exported: Section | str  # or, as text, the reason for leaving it out
    offered: Any = None  # how the offer of a merge names some of them

    def of(self, user: User) -> QuerySet[Any]:
        return self.model._default_manager.filter(**{self.field: user})


listed = Hook[[], list[Belonging]]()

OF_OTHERS = "it is another player's doing"
OF_THE_SITE = "the site keeps it for its own work"


def belongings() -> list[Belonging]:
    return list(chain.from_iterable(listed()))


def offer_of(guest: User) -> list[str]:
    """What a merge would bring along, in words."""
    counts = ((one.offered, one.of(guest).count()) for one in belongings() if one.offered)
    return [said % {"count": count} for said, count in counts if count]


def sections_of(user: User) -> Iterator[tuple[str, QuerySet[Any, Any]]]:
    rows: dict[tuple[Section, type[Model]], Q] = {}
    for one in belongings():
        if isinstance(one.exported, Section):
            key = one.exported, one.model
            rows[key] = rows.get(key, Q()) | Q(**{one.field: user})
    for (section, model), theirs in rows.items():
        found = model._default_manager.filter(theirs, section.only)
        columns = [column.partition("=") for column in section.columns.split()]
        found = found.annotate(**{key: F(column) for key, _, column in columns if column})
        yield section.name, found.values(*(key for key, _, _column in columns))


def merge(guest: User, user: User) -> None:
    for one in belongings():
        if one.merged is Fate.MOVES:
            _move(one, guest, user)
        elif one.merged is Fate.GOES:
            one.of(guest).delete()


def erase(user: User) -> None:
    for one in belongings():
        if one.erased is Fate.GOES:
            one.of(user).delete()
        elif one.erased is Fate.IS_CLEARED:
            one.of(user).update(**{one.field: None})


def _move(one: Belonging, guest: User, user: User) -> None:
    rows = one.of(guest)
    for other in belongings():
        if other.model is one.model and other.field != one.field:
            (rows & other.of(user)).delete()  # it was between the two, such as a block
    for key in _unique_with(one):
        rows.filter(Exists(one.of(user).filter(**{name: OuterRef(name) for name in key}))).delete()
    rows.update(**{one.field: user})


def _unique_with(one: Belonging) -> Iterator[set[str]]:
    """Each set of other fields in which a player's rows must differ."""
    meta = one.model._meta
    if getattr(meta.get_field(one.field), "unique", False):
        yield set()
    for constraint in meta.constraints:
        if isinstance(constraint, UniqueConstraint) and one.field in constraint.fields:
            yield set(constraint.fields) - {one.field}
