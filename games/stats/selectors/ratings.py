"""What one game did to its players' ratings."""

from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet

from accounts.models import User
from games.play.models import Game
from games.stats.models import Rating
from sleepingqueens.runtime.database.prepared import Prepared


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
