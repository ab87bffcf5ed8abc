"""How a game ended, and what it adds to the stats."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from games.engine import State
from games.engine.cards import points
from games.engine.moves import ANSWERS

TURNS_TO_BE_RATED = 2


class Outcome(NamedTuple):
    ending: str  # empty while the game goes on
    ranks: Sequence[int | None]  # by seat; all None if there is no result

    @property
    def winners(self) -> list[int]:
        return [seat for seat, rank in enumerate(self.ranks) if rank == 1]


def outcome(state: State, *, left: Sequence[bool], bots: Sequence[bool], ending: str) -> Outcome:
    """The one judge of who won. `bots` marks the seats that were a bot's from the start.

    `ending` matters only where the cards have not ended the game, and only if it fits who left.
    """
    stayed = [seat for seat in range(len(left)) if not (left[seat] or bots[seat])]
    no_result = [None] * len(left)
    if state.winners and not all(left):
        return Outcome(natural_ending(state), ranks(state, left=left, winners=state.winners))
    if ending == "claimed" and any(left) and len(stayed) == 1:
        return Outcome(ending, ranks(state, left=left, winners=stayed))
    if ending == "abandoned" and any(left) and not stayed:
        against_bots = sum(left) == 1
        return Outcome(ending, ranks(state, left=left, winners=()) if against_bots else no_result)
    if ending == "stopped":
        has_scores = any(state.awake[seat] for seat in range(len(left)) if not left[seat])
        return Outcome(ending, ranks(state, left=left, winners=()) if has_scores else no_result)
    return Outcome(ending if ending == "too_long" else "", no_result)


def all_had_their_turns(moves: Iterable[tuple[int, str]], players: int) -> bool:
    """Whether enough was played for a leaving to be rated. A move is its seat and notation."""
    turns = Counter(seat for seat, notation in moves if not notation.startswith(ANSWERS))
    return all(turns[seat] >= TURNS_TO_BE_RATED for seat in range(players))


def natural_ending(state: State) -> str:
    queens, needed = state.awake[state.winners[0]], state.rules.goal(len(state.awake))
    if len(queens) >= needed.queens:
        return "queens"
    return "points" if points(queens) >= needed.points else "all_awake"


def ranks(state: State, *, left: Sequence[bool], winners: Sequence[int]) -> list[int]:
    """Winners first, then by score, and leavers last. Equals share a rank."""
    keys = [
        (1, 0, 0) if left[seat] else (0, seat not in winners, -state.rules.score(queens))
        for seat, queens in enumerate(state.awake)
    ]
    return [1 + sum(other < key for other in keys) for key in keys]
