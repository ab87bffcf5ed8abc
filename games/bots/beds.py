"""Picks a bed for a player who asked not to be waited for."""

from random import Random

from games.engine import POINTS, Action, Move, Queen, View
from games.engine.cards import QUEENS, RIVAL


def best_bed(view: View, random: Random) -> Move:
    assert view.seat is not None
    own = view.awake[view.seat]

    def worth(queen: Queen) -> int:
        return 0 if RIVAL.get(queen) in own else POINTS[queen] + 10 * (queen is Queen.ROSE)

    unseen = set(QUEENS).difference(view.seen, *view.awake)
    average = sum(map(worth, unseen)) / max(1, len(unseen))
    beds = random.sample(view.full_beds, len(view.full_beds))
    best = max(beds, key=lambda bed: worth(queen) if (queen := view.seen[bed - 1]) else average)
    return Move(Action.WAKE, bed=best)
