"""Replays stored games and compares each summary with its log."""

from collections.abc import Iterator

from games import tallies
from games.engine import GameError
from games.engine.cards import points
from games.engine.snapshot import dump_event, dump_state
from games.models import Ending, Game, Rating, Status

from .logs import record_of


def disagreements(game: Game) -> Iterator[str]:
    rows = list(game.moves.order_by("ply").values_list("ply", "seat", "event"))
    if [ply for ply, _, _ in rows] != list(range(game.ply)):
        yield f"ply is {game.ply}, but the log has {len(rows)} moves or a gap"
        return
    try:
        state, events = record_of(game).replay()
    except (GameError, LookupError) as error:
        yield f"the log does not replay: {error}"
        return
    if [(seat, event) for _, seat, event in rows] != [(e.seat, dump_event(e)) for e in events]:
        yield "a move's seat or event is not what the log gives"
    if dump_state(state) != game.position:
        yield "the cached position is not what the log gives"
    if game.status == Status.PLAYING:
        if state.to_move is None or game.to_move != state.to_move:
            yield f"seat {game.to_move} is to move, but the log says {state.to_move}"
        elif game.bot_to_move != bool(game.seated[state.to_move].bot):
            yield "it is wrong about whether a bot is to move"
        elif (game.bot_to_move or game.pace) and not game.due_at and game.frozen_clock is None:
            yield "nothing is due, so the game would never move on"
        return
    natural = tallies.natural_ending(state) if state.winners else None
    early = (Ending.CLAIMED, Ending.ABANDONED, Ending.TOO_LONG)
    if game.ending != natural and (natural or game.ending not in early):
        yield f"the ending is {game.ending}, but the log says {natural}"
    left = [seat.has_left for seat in game.seated]
    ranks = tallies.ranks(
        state, left=left, winners=state.winners or [s.number for s in game.people]
    )
    expected = [
        (r if game.has_result else None, points(q)) for r, q in zip(ranks, state.awake, strict=True)
    ]
    if [(seat.rank, seat.points) for seat in game.seated] != expected:
        yield "the standings are not what the log gives"
    rated = Rating.objects.filter(game=game).count()
    if rated != (game.size if game.is_rated and game.has_result else 0):
        yield f"it has {rated} ratings"
