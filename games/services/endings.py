from collections.abc import Sequence

from games import features
from games.engine.cards import points
from games.models import Ending, Game, Kind, Status
from games.selectors.logs import outcome_of
from sleepingqueens.runtime.database import prepared

from . import ledger, nudging
from .locks import publish


def settle(game: Game, ending: str, winners: Sequence[int] = ()) -> None:
    """Write the result into the game and its seats, without storing it.

    `winners` is not needed: they follow from the position and from who left.
    """
    _stop(game, ending)
    ranks = outcome_of(game, game.state, ending).ranks
    for seat, rank, queens in zip(game.seated, ranks, game.state.awake, strict=True):
        seat.rank, seat.points = rank, points(queens)


def finish(game: Game, ending: str, winners: Sequence[int] = ()) -> None:
    book = ledger.Ledger.locked()
    game.finished_at = book.next_moment()
    settle(game, ending, winners)
    for seat in game.seated:
        prepared.update(seat, "rank", "points", "finished_at")
    book.enter(game)
    features.run(features.WHEN_A_GAME_FINISHES, game)
    if not game.is_on_one_device or any(seat.timed_out for seat in game.seated):
        told = [s.user for s in game.seated if s.user and (s.timed_out or not s.has_left)]
        nudging.tell(game, Kind.OVER, told)
    publish(game, "ending", "finished_at")


def close_damaged(game: Game) -> None:
    """End a game that cannot be read. It has no result, and counts for nothing."""
    book = ledger.Ledger.locked()
    game.finished_at = book.site.last_finished_at = book.next_moment()
    book.site.save()
    _stop(game, Ending.ABANDONED)
    game.seats.update(finished_at=game.finished_at, rank=None)
    publish(game, "ending", "finished_at")


def _stop(game: Game, ending: str) -> None:
    game.status, game.ending = Status.FINISHED, ending
    game.to_move, game.bot_to_move, game.due_at, game.frozen_clock = None, False, None, None
    for seat in game.seated:
        seat.finished_at = game.finished_at
