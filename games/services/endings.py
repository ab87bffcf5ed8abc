from collections.abc import Sequence

from games import tallies
from games.engine.cards import points
from games.models import Game, Kind, Seat, Status

from . import ledger, nudging
from .locks import publish


def settle(game: Game, ending: str, winners: Sequence[int]) -> None:
    """Write the result into the game and its seats, without storing it."""
    game.status, game.ending = Status.FINISHED, ending
    game.to_move, game.bot_to_move, game.due_at, game.frozen_clock = None, False, None, None
    ranks = tallies.ranks(game.state, left=[s.has_left for s in game.seated], winners=winners)
    for seat, rank, queens in zip(game.seated, ranks, game.state.awake, strict=True):
        seat.rank, seat.points = rank if game.has_result else None, points(queens)
        seat.finished_at = game.finished_at


def finish(game: Game, ending: str, winners: Sequence[int] = ()) -> None:
    book = ledger.Ledger.locked()
    game.finished_at = book.next_moment()
    settle(game, ending, winners)
    Seat.objects.bulk_update(game.seated, ["rank", "points", "finished_at"])
    book.enter(game)
    if not game.is_solo or any(seat.timed_out for seat in game.seated):
        told = [s.user for s in game.seated if s.user and (s.timed_out or not s.has_left)]
        nudging.tell(game, Kind.OVER, told)
    publish(game, "ending", "finished_at")
