from datetime import datetime, timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from games.engine.cards import points
from games.play import hooks
from games.play.models import Ending, Game, Status
from games.play.selectors.logs import outcome_of
from sleepingqueens.runtime.database import prepared

from .locks import lock_endings, publish


def settle(game: Game, ending: str) -> None:
    """Write the result into the game and its seats, without storing it."""
    _stop(game, ending)
    ranks = outcome_of(game, game.state, ending).ranks
    for seat, rank, queens in zip(game.seated, ranks, game.state.awake, strict=True):
        seat.rank, seat.points = rank, points(queens)


def finish(game: Game, ending: str) -> None:
    game.finished_at = _next_moment()
    settle(game, ending)
    for seat in game.seated:
        prepared.update(seat, "rank", "points", "finished_at")
    hooks.game_finished(game)
    publish(game, "ending", "finished_at")


def close_damaged(game: Game) -> None:
    """End a game that cannot be read. It has no result, and counts for nothing."""
    game.finished_at = _next_moment()
    _stop(game, Ending.ABANDONED)
    game.seats.update(finished_at=game.finished_at, rank=None)
    publish(game, "ending", "finished_at")


def _next_moment() -> datetime:
    """Now, but after every earlier ending even if machines' clocks disagree."""
    lock_endings()
    return max([timezone.now(), *(at + timedelta(microseconds=1) for (at,) in _last_ending())])


@prepared.Prepared
def _last_ending() -> QuerySet[Game, Any]:
    finished = Game.objects.filter(finished_at__isnull=False)
    return finished.order_by("-finished_at").values_list("finished_at")[:1]


def _stop(game: Game, ending: str) -> None:
    game.status, game.ending = Status.FINISHED, ending
    game.to_move, game.bot_to_move, game.due_at, game.frozen_clock = None, False, None, None
    for seat in game.seated:
        seat.finished_at = game.finished_at
