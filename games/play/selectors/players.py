"""Reads about one player, and whom they can seat on their device or could ask."""

from datetime import datetime, timedelta
from itertools import chain
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import Consent, PlayerKind, User
from accounts.selectors import avoided_by
from games.play import hooks, limits
from games.play.models import Seat

from . import access


def seats_played_by(user: User | int) -> QuerySet[Seat]:
    """At tables and in running games: their own, and those on their device."""
    seats = Seat.objects.filter(finished_at=None).values("pk")
    theirs = seats.filter(user=user).union(seats.filter(holder=user))
    return Seat.objects.filter(pk__in=theirs, bot="")


def has_room_for_a_game(user: User) -> bool:
    return user.seats.filter(finished_at=None, bot="").count() < limits.GAMES_AT_ONCE


def people_here(user: User) -> list[User]:
    """Those whom the player looks after, and those who have agreed to be seated on their device."""
    agreed = Consent.objects.filter(owner=user, is_given=True).values("user")
    here = User.objects.filter(device_of=user).union(User.objects.filter(pk__in=agreed))
    return [person for person in here.order_by("pk") if person.is_active]


def vacation_left(user: User) -> timedelta:
    used = time_away(user, since=timezone.now() - limits.VACATION_YEAR)
    return max(timedelta(), limits.VACATION - used)


def time_away(user: User, *, since: datetime) -> timedelta:
    now, taken = timezone.now(), user.vacations.filter(ends_at__gt=since)
    return sum((min(v.ends_at, now) - max(v.starts_at, since) for v in taken), timedelta())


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
        if person.pk not in avoided and not person.is_bot:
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
