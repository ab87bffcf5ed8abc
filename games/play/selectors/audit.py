"""Replays stored games and compares each summary with its log."""

from collections.abc import Iterator
from itertools import chain

from django.db.models import Q, QuerySet

from games.engine.cards import points
from games.engine.snapshot import dump_event, dump_state
from games.play import hooks
from games.play.models import PACES, Game, Seat, Status

from .access import BOT, Right, kinds_that_may
from .logs import Damaged, outcome_of, replayed


def damage(game_id: str) -> str:
    """The first thing wrong with what is stored of a game that has started, or nothing."""
    game = Game.objects.filter(pk=game_id, status__in=[Status.PLAYING, Status.FINISHED]).first()
    return next(disagreements(game), "") if game else ""


def stranded_seats() -> QuerySet[Seat]:
    """Those that a table waits for, and that no browser can play."""
    has_browser = {"is_active": True, "kind__in": kinds_that_may(Right.PLAY)}
    by_user, by_holder = (
        Q(**{f"{who}__{name}": value for name, value in has_browser.items()})
        for who in ("user", "holder")
    )
    seats = Seat.objects.filter(finished_at=None, bot="", user__isnull=False)
    seats = seats.exclude(user__kind=BOT, user__is_active=True)  # its clock sees to a silent one
    return seats.exclude(by_user & Q(holder=None)).exclude(by_holder)


def disagreements(game: Game) -> Iterator[str]:
    rows = list(game.moves.order_by("ply").values_list("ply", "seat", "event"))
    if [ply for ply, _, _ in rows] != list(range(game.ply)):
        yield f"ply is {game.ply}, but the log has {len(rows)} moves or a gap"
        return
    try:
        log = replayed(game)
    except Damaged as fault:
        yield str(fault)
        return
    state, events = log.state, log.events
    if [(seat, event) for _, seat, event in rows] != [(e.seat, dump_event(e)) for e in events]:
        yield "a move's seat or event is not what the log gives"
    if dump_state(state) != game.position:
        yield "the cached position is not what the log gives"
    if game.pace not in PACES.values():
        yield f"its pace is {game.pace}, which no table offers"
    if not all(isinstance(seat.hint, dict) for seat in game.seated):
        yield "a seat's hint is not an object"
    if not isinstance(game.remarks, list):
        yield "its table talk is not a list"
    if game.status == Status.PLAYING:
        if state.to_move is None or game.to_move != state.to_move:
            yield f"seat {game.to_move} is to move, but the log says {state.to_move}"
        elif game.bot_to_move != bool(game.seated[state.to_move].bot):
            yield "it is wrong about whether a bot is to move"
        elif (game.bot_to_move or game.pace) and not game.due_at and game.frozen_clock is None:
            yield "nothing is due, so the game would never move on"
        return
    ending, ranks = outcome_of(game, state, game.ending)
    if not ending or game.ending != ending:
        yield f"the ending is {game.ending}, but the log says {ending or None}"
    expected = [(rank, points(queens)) for rank, queens in zip(ranks, state.awake, strict=True)]
    if [(seat.rank, seat.points) for seat in game.seated] != expected:
        yield "the standings are not what the log gives"
    yield from chain.from_iterable(hooks.faults_in(game))
