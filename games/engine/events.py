"""What everyone at the table saw of one move."""

from typing import NamedTuple

from .cards import Card, Queen, Queens
from .legal import guard_against
from .moves import Action, Move
from .state import WAKE, State


class Event(NamedTuple):
    seat: int
    move: Move
    other: int | None = None  # the defender, the attacker, or where a Jester's count landed
    queen: Queen | None = None  # who was woken or fought over
    card: Card | None = None  # what a Jester turned up, or the guard that an answer is about
    bed: int = 0
    quarrel: bool = False  # the Cat or Dog went back to sleep


def describe(before: State, move: Move, after: State) -> Event:
    seat = before.to_move
    assert seat is not None
    if attack := before.attack:
        return Event(seat, move, before.turn, attack.queen, guard_against(attack), attack.bed)
    if move.queen:
        return Event(seat, move, after.to_move, move.queen, bed=move.bed)
    if move.bed:
        queen, stayed = before.asleep[move.bed - 1], after.asleep[move.bed - 1]
        return Event(seat, move, queen=queen, bed=move.bed, quarrel=stayed is not None)
    if move.action is Action.JESTER:
        landed_on = after.to_move if after.phase is WAKE else None
        return Event(seat, move, landed_on, card=after.turned_up)
    return Event(seat, move)


def awake_after(event: Event, before: tuple[Queens, ...]) -> tuple[Queens, ...]:
    """Each seat's queens, for whoever follows a game by its events alone."""
    awake, action, queen = list(before), event.move.action, event.queen
    if queen and action in (Action.KING, Action.WAKE) and not event.quarrel:
        awake[event.seat] += (queen,)
    elif queen and action is Action.ALLOW:
        awake[event.seat] = tuple(other for other in awake[event.seat] if other is not queen)
        if not event.bed:
            awake[event.other or 0] += (queen,)
    return tuple(awake)
