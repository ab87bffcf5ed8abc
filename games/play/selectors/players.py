"""Reads about one player."""

from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Consent, User
from games.play import limits
from games.play.models import Seat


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
