"""What a game adds to a player's stats."""

from collections import Counter
from collections.abc import Sequence

from games.bots.finds import finds_at
from games.engine import Action, Event, Step, view_of
from games.engine.cards import spell
from games.play.models import Source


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


def finds(seat: int, steps: Sequence[Step], sources: Sequence[str]) -> Counter[str]:
    """Of the moves that the player chose unaided. A plan was made before the turn's position was
    known, so only its sum counts."""
    tally: Counter[str] = Counter()
    for (before, event, _after), source in zip(steps, sources, strict=True):
        if event.seat == seat and source in (Source.PLAYER, Source.PLAN):
            for kind, was_made, move in finds_at(view_of(before, seat), event.move):
                if kind == "sums" or source == Source.PLAYER:
                    tally[f"{kind}_there"] += 1
                    tally[f"{kind}_found"] += was_made
                    tally[f"missed:{spell(move.cards)}"] += kind == "sums" and not was_made
    return +tally
