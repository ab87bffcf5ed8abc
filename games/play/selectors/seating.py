"""Whom a player can seat on their device, and whom they could ask."""

from itertools import chain
from typing import NamedTuple

from django.db.models import Q

from accounts.models import Consent, PlayerKind, User
from accounts.selectors import avoided_by
from games.play import hooks

from . import access
from .players import people_here


class Offer(NamedTuple):
    person: User
    circles: str  # the names of those that they share with the player
    is_remembered: bool  # under "People on this device"
    is_seatable: bool
    is_asked: bool


def offers(owner: User) -> list[Offer]:
    """The people on their device, and then the others in their circles."""
    circles: dict[User, list[str]] = {person: [] for person in people_here(owner)}
    remembered, avoided = set(circles), avoided_by(owner)
    for person, circle in chain.from_iterable(hooks.circle_people(owner)):
        if person.pk not in avoided:
            circles.setdefault(person, []).append(circle)
    if not circles:
        return []
    seatable = access.seatable(owner, circles)
    asked = set(Consent.objects.filter(owner=owner).values_list("user", flat=True))
    return [
        Offer(one, ", ".join(names), one in remembered, one.pk in seatable, one.pk in asked)
        for one, names in circles.items()
    ]


def consents_for(user: User, *, is_given: bool) -> list[Consent]:
    """Those that the player answers for: their own, and those of the people in their care."""
    if not access.may(user, access.Right.MANAGE_ACCOUNT):
        return []
    theirs = Q(user=user) | Q(user__device_of=user) | Q(user__kind=PlayerKind.CHILD)
    rows = Consent.objects.filter(theirs, is_given=is_given, owner__is_active=True)
    found = list(rows.select_related("user", "owner").order_by("pk"))
    wards = access.wards(user, [row.user_id for row in found if row.user != user])
    return [row for row in found if row.user_id in wards or access.looks_after(user, row.user)]
