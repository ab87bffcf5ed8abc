"""Does to a player's rows what each room's belongings.py lists for them."""

from collections.abc import Iterator

from django.db.models import Exists, OuterRef, UniqueConstraint

from accounts.models import User
from games.people.ownership import Belonging, Fate, belongings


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
