"""One player's totals, and what one game did to its players' ratings."""

from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet

from accounts.models import User
from accounts.selectors import avoided_by
from games.play.models import Game
from games.play.selectors.access import CHILD, Right, kinds_that_may, unseen
from games.stats.models import Month, Rating, Rivalry, Standing
from sleepingqueens.runtime.database.prepared import Prepared

CHART_GAMES = 100
RECENT_OPPONENTS = 8
SHOWN_MONTHS = 12


def unseen_rivals(reader: User) -> set[int]:
    rivalries = reader.rivalries.filter(opponent__kind=CHILD).select_related("opponent")
    return unseen(reader, [rivalry.opponent for rivalry in rivalries])


def recent_opponents(user: User) -> list[User]:
    rivalries = user.rivalries.filter(
        opponent__is_active=True, opponent__kind__in=kinds_that_may(Right.PLAY)
    ).exclude(opponent__in=avoided_by(user))
    latest = rivalries.select_related("opponent").order_by("-last_played_at")[:RECENT_OPPONENTS]
    return [rivalry.opponent for rivalry in latest]


def standing_of(user: User) -> Standing:
    return Standing.objects.filter(user=user).first() or Standing(user=user)


def latest_months(user: User) -> list[Month]:
    return list(user.months.order_by("-month")[:SHOWN_MONTHS])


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


def rating_changes(game: Game, reader: User | None) -> dict[int, float]:
    """By seat. Those of hidden members are left out, except for themselves."""
    if not (game.is_rated and game.has_result):
        return {}
    changes = dict(_rating_changes(game.id))
    return {
        seat.number: changes[user.pk]
        for seat in game.seated
        if (user := seat.user) and user.pk in changes and (user.is_listed or user == reader)
    }


def faults_in(game: Game) -> Iterator[str]:
    rated = Rating.objects.filter(game=game).count()
    if rated != (game.size if game.is_rated and game.has_result else 0):
        yield f"it has {rated} ratings"


@Prepared
def _rating_changes(game_id: str) -> QuerySet[Rating, Any]:
    return Rating.objects.filter(game=game_id).values_list("user", "change")
