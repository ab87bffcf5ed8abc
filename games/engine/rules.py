"""The options in which the two published readings differ, and what it takes to win."""

from typing import NamedTuple

MIN_PLAYERS, MAX_PLAYERS = 2, 5
OPTIONS = {"jester_counts_from": ("left", "self"), "after_block": ("right", "left")}


class Rules(NamedTuple):
    jester_counts_from: str = "left"
    after_block: str = "right"

    def jester_lands_on(self, *, seat: int, number: int, players: int) -> int:
        return (seat + number - (self.jester_counts_from == "self")) % players


class Goal(NamedTuple):
    queens: int
    points: int


GUIDE = Rules("left", "right")
PUBLISHER = Rules("self", "left")
RULE_SETS = {"guide": GUIDE, "publisher": PUBLISHER}
_SMALL_TABLE, _BIG_TABLE = Goal(5, 50), Goal(4, 40)


def goal(players: int) -> Goal:
    return _SMALL_TABLE if players <= 3 else _BIG_TABLE
