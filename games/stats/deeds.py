"""What a game adds to a player's stats."""

from collections import Counter
from collections.abc import Sequence

from games.engine import Action, Event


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
