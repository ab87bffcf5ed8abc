"""How a game ended, and what it adds to the stats."""

from collections import Counter
from collections.abc import Sequence

from .engine import Action, Event, State, goal
from .engine.cards import points


def natural_ending(state: State) -> str:
    queens, needed = state.awake[state.winners[0]], goal(len(state.awake))
    if len(queens) >= needed.queens:
        return "queens"
    return "points" if points(queens) >= needed.points else "all_awake"


def ranks(state: State, *, left: Sequence[bool], winners: Sequence[int]) -> list[int]:
    """Winners first, then by points, and leavers last. Equals share a rank."""
    keys = [
        (1, 0, 0) if left[seat] else (0, seat not in winners, -points(queens))
        for seat, queens in enumerate(state.awake)
    ]
    return [1 + sum(other < key for other in keys) for key in keys]


def deeds(seat: int, events: Sequence[Event]) -> Counter[str]:
    tally: Counter[str] = Counter()
    for event in events:
        action, own = event.move.action, event.seat == seat
        if own and action in (Action.KING, Action.WAKE) and not event.quarrel:
            tally.update(["woken", f"queen:{event.queen}"])
        elif own and action is Action.BLOCK:
            tally["blocks"] += 1
        elif own and action is Action.ALLOW:
            tally["lost"] += 1
        elif event.other == seat and action is Action.ALLOW:
            tally.update(["put_to_sleep"] if event.bed else ["stolen", f"queen:{event.queen}"])
        elif own and action is Action.JESTER:
            tally["jesters"] += 1
            tally["lucky_jesters"] += event.other in (None, seat)
    return +tally


def longest_sum(seat: int, events: Sequence[Event]) -> int:
    sizes = [len(event.move.cards) for event in events if event.seat == seat]
    return max((size for size in sizes if size >= 3), default=0)
