"""Picks a bed for a player who asked not to be waited for."""

from random import Random

from games.engine import POINTS, Action, Move, Queen, View
from games.engine.cards import RIVAL, WAKES_A_FRIEND


def best_bed(view: View, random: Random) -> Move:
    beds = random.sample(view.full_beds, len(view.full_beds))
    return Move(Action.WAKE, bed=max(beds, key=worth_of_beds(view).__getitem__))


def worth_of_beds(view: View) -> dict[int, float]:
    def worth(queen: Queen) -> int:
        alone = 10 if view.rules.counts_queens else POINTS[queen]
        return 0 if RIVAL.get(queen) in view.own_queens else alone + 10 * (queen in WAKES_A_FRIEND)

    unseen = set(view.rules.queens).difference(view.seen, *view.awake)
    average = sum(map(worth, unseen)) / max(1, len(unseen))
    return {bed: worth(q) if (q := view.seen[bed - 1]) else average for bed in view.full_beds}
