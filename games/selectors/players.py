"""Reads about one player."""

from datetime import datetime, timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Consent, User
from accounts.selectors import avoided_by, verified_address
from games import limits
from games.models import PushSubscription, Rating, Report, Rivalry, Seat, Standing
from sleepingqueens.runtime import mail_folder
from sleepingqueens.runtime.database.prepared import Prepared

from .access import Right, kinds_that_may, unseen_rivals

CHART_GAMES = 100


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


def can_be_nudged(user: User) -> bool:
    by_mail = (
        user.mail_nudges and user.email and not mail_folder.is_in_use() and verified_address(user)
    )
    return bool(by_mail or (user.push_nudges and _browsers_of(user.pk)))


@Prepared
def _browsers_of(user_id: int) -> QuerySet[PushSubscription, Any]:
    return PushSubscription.objects.filter(user=user_id).values_list("pk")


def open_reports() -> int:
    return Report.objects.filter(is_open=True).count()


def vacation_left(user: User) -> timedelta:
    used = time_away(user, since=timezone.now() - limits.VACATION_YEAR)
    return max(timedelta(), limits.VACATION - used)


def time_away(user: User, *, since: datetime) -> timedelta:
    now, taken = timezone.now(), user.vacations.filter(ends_at__gt=since)
    return sum((min(v.ends_at, now) - max(v.starts_at, since) for v in taken), timedelta())


def recent_opponents(user: User, *, most: int = 8) -> list[User]:
    rivalries = user.rivalries.filter(
        opponent__is_active=True, opponent__kind__in=kinds_that_may(Right.PLAY)
    ).exclude(opponent__in=avoided_by(user))
    latest = rivalries.select_related("opponent").order_by("-last_played_at")[:most]
    return [rivalry.opponent for rivalry in latest]


def standing_of(user: User) -> Standing:
    return Standing.objects.filter(user=user).first() or Standing(user=user)


def latest_ratings(user: User) -> list[Rating]:
    return list(user.ratings.order_by("-at")[:CHART_GAMES])[::-1]


def head_to_head(player: User, reader: User | None) -> list[Rivalry]:
    """Whom someone plays with is their own business: others see only their own line."""
    rivalries = player.rivalries.filter(opponent__is_deleted=False).select_related("opponent")
    if reader == player:
        rivalries = rivalries.exclude(opponent__in=unseen_rivals(player))
    else:
        rivalries = rivalries.filter(opponent=reader.pk if reader else 0)
    return list(rivalries.order_by("-games", "pk")[:10])
