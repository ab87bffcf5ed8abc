"""The rules of a planned move. Whether one is dropped follows from the move and from public events,
never from the rest of the hand. So a turn that waits tells the others nothing about that hand."""

from collections.abc import Iterable
from dataclasses import replace
from enum import StrEnum, auto

from games.engine import Action, Event, Move, Phase, State, View, view_of
from games.engine.legal import knight_targets, potion_targets
from games.engine.referee import check


class Dropped(StrEnum):
    """Why a plan was not played. The values are stored."""

    QUEEN_MOVED = auto()
    CARD_USED = auto()
    BED_EMPTY = auto()
    BED_TAKEN = auto()
    QUEEN_ASLEEP = auto()
    QUEEN_YOURS = auto()
    QUARREL = auto()


def on_own_turn(view: View) -> View:
    """The table as it would be if this seat's turn came now."""
    return replace(view, phase=Phase.TURN, to_move=view.seat, attack=None)


def require_legal(move: Move, state: State, seat: int) -> None:
    """Raises IllegalMove unless the seat could make the move if its turn came now."""
    check(replace(state, phase=Phase.TURN, to_move=seat, attack=None), move)


def why_dropped(move: Move, seat: int, events: Iterable[Event], now: State) -> Dropped | None:
    """For a move that was legal before these events."""
    for event in events:
        if reason := _spoilt_by(event, move, seat):
            return reason
    if move.queen is None:
        return None
    view = view_of(now, seat)
    if move.queen in view.own_queens:
        return Dropped.QUEEN_YOURS
    if move.queen not in potion_targets(view):
        return Dropped.QUEEN_ASLEEP
    if move.action is Action.KNIGHT:
        return None if move.queen in knight_targets(view) else Dropped.QUARREL
    return None if move.bed in view.empty_beds else Dropped.BED_TAKEN


def _spoilt_by(event: Event, move: Move, seat: int) -> Dropped | None:
    action = event.move.action
    is_waking = action in (Action.KING, Action.WAKE) and not event.quarrel
    if move.action is Action.KING and is_waking and event.bed == move.bed:
        return Dropped.BED_EMPTY
    if move.action is Action.DISCARD and (is_waking or action is Action.ALLOW):
        return Dropped.QUEEN_MOVED
    # Even if the hand holds a second one: playing on would show that it does.
    if action is Action.BLOCK and event.seat == seat and event.card in move.cards:
        return Dropped.CARD_USED
    return None
