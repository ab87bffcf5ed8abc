"""Reads about one player."""

from datetime import datetime, timedelta

from django.utils import timezone

from accounts.models import User
from accounts.selectors import avoided_by
from games import limits
from games.models import Rating, Rivalry, Standing

CHART_GAMES = 100


def vacation_left(user: User) -> timedelta:
    used = time_away(user, since=timezone.now() - limits.VACATION_YEAR)
    return max(timedelta(), limits.VACATION - used)


def time_away(user: User, *, since: datetime) -> timedelta:
    now, taken = timezone.now(), user.vacations.filter(ends_at__gt=since)
    return sum((min(v.ends_at, now) - max(v.starts_at, since) for v in taken), timedelta())


def recent_opponents(user: User, *, most: int = 8) -> list[User]:
    rivalries = user.rivalries.filter(opponent__is_active=True).exclude(
        opponent__in=avoided_by(user)
    )
    latest = rivalries.select_related("opponent").order_by("-last_played_at")[:most]
    return [rivalry.opponent for rivalry in latest]


def standing_of(user: User) -> Standing:
    return Standing.objects.filter(user=user).first() or Standing(user=user)


def latest_ratings(user: User) -> list[Rating]:
    return list(user.ratings.order_by("-at")[:CHART_GAMES])[::-1]


def head_to_head(player: User, reader: User | None) -> list[Rivalry]:
    """Whom someone plays with is their own business: others see only their own line."""
    rivalries = player.rivalries.filter(opponent__is_deleted=False).select_related("opponent")
    if reader != player:
        rivalries = rivalries.filter(opponent=reader.pk if reader else 0)
    return list(rivalries.order_by("-games", "pk")[:10])
