"""A circle ends at once for everyone. Its children are then erased, a few at a time."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import PlayerKind, User
from games.circles.models import Circle, GameDay
from games.circles.selectors import has_children
from games.people.services import deletion
from games.play.refusals import Invalid
from games.play.services.locks import lock_endings, lock_roster
from sleepingqueens.runtime.database.prepared import Prepared

from .locks import announce, lock_as_keeper

SECONDS_IN_A_REQUEST, SECONDS_IN_A_SWEEP = 0.5, 0.4


def end(*, circle_id: str, user: User, with_children: bool) -> None:
    """Ends the circle. Games that its members are playing go on."""
    with transaction.atomic():
        lock_roster()
        circle = lock_as_keeper(circle_id, user)
        if has_children(circle) and not with_children:
            raise Invalid(
                "has_children",
                _("Hand the children’s accounts over first, or agree to erase them."),
            )
        close(circle)
    hurry()


def close(circle: Circle) -> None:
    """Under the roster's lock. No card, session or link of its children works from here on."""
    members = User.objects.filter(memberships__circle=circle)
    announce(circle.id, also=members.values_list("pk", flat=True))
    adults = list(members.exclude(kind=PlayerKind.CHILD))
    members.filter(kind=PlayerKind.CHILD).update(is_active=False)
    circle.members.filter(user__in=adults).delete()
    circle.days.update(state=GameDay.State.OVER)
    Circle.objects.filter(pk=circle.pk).update(has_ended=True, is_open=False, sign_in_until=None)


def hurry() -> None:
    """A family's circle is gone before the next page, and the sweep sees to a school's."""
    if _ended():
        _clear_away(SECONDS_IN_A_REQUEST, at_least=3)


def due() -> list[Callable[[], None]]:
    return [partial(_clear_away, SECONDS_IN_A_SWEEP, at_least=1)] if _ended() else []


@Prepared
def _ended() -> QuerySet[Circle, Any]:
    return Circle.objects.filter(has_ended=True).values_list("pk")[:1]


def _clear_away(seconds: float, *, at_least: int) -> None:
    stop = time.monotonic() + seconds
    for circle in list(Circle.objects.filter(has_ended=True)):
        for number, child in enumerate(list(User.objects.filter(memberships__circle=circle))):
            if number >= at_least and time.monotonic() > stop:
                return
            deletion.erase_alone(child)
        with transaction.atomic():
            lock_endings()  # so that no game is being counted for it
            circle.delete()
