"""A game's options, and what it takes to win."""

from typing import NamedTuple

from .cards import EDITIONS, Queens, points

MIN_PLAYERS, MAX_PLAYERS = 2, 5
# The first value of each is its default. The two published readings differ in the first two.
OPTIONS = {
    "jester_counts_from": ("left", "self"),
    "after_block": ("right", "left"),
    "edition": tuple(EDITIONS),
    "equations": ("sums", "products"),
    "win_by": ("either", "queens", "all_awake"),
}
FIRST_OPTIONS = ("jester_counts_from", "after_block")  # all that version 1 of any format knows
NEVER = 1000  # a goal that cannot be reached


class Goal(NamedTuple):
    queens: int
    points: int


class Rules(NamedTuple):
    jester_counts_from: str = "left"
    after_block: str = "right"
    edition: str = "classic"
    equations: str = "sums"
    win_by: str = "either"

    @property
    def queens(self) -> Queens:
        return EDITIONS[self.edition]

    @property
    def has_products(self) -> bool:
        return self.equations == "products"

    @property
    def counts_queens(self) -> bool:
        return self.win_by == "queens"

    @property
    def version(self) -> int:
        """The oldest version of a stored form that can hold these options."""
        return 1 if self == Rules(self.jester_counts_from, self.after_block) else 2

    def jester_lands_on(self, *, seat: int, number: int, players: int) -> int:
        return (seat + number - (self.jester_counts_from == "self")) % players

    def goal(self, players: int) -> Goal:
        usual = goal(players)
        if self.win_by == "either":
            return usual
        return Goal(usual.queens if self.counts_queens else NEVER, NEVER)

    def score(self, queens: Queens) -> int:
        """What places go by, and what decides once every queen is awake."""
        return len(queens) if self.counts_queens else points(queens)


GUIDE = Rules("left", "right")
PUBLISHER = Rules("self", "left")
RULE_SETS = {"guide": GUIDE, "publisher": PUBLISHER}
_SMALL_TABLE, _BIG_TABLE = Goal(5, 50), Goal(4, 40)


def goal(players: int) -> Goal:
    return _SMALL_TABLE if players <= 3 else _BIG_TABLE
