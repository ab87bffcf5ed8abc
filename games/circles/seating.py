"""Who sits with whom in a round, and what a place is worth."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import accumulate, combinations, pairwise
from random import Random

TABLE = 4
MOST_POINTS = 12  # it divides evenly at every size of table
_SWAPS = 3000
_APART = 10_000  # dearer than any number of repeats

Tables = list[list[int]]
Pair = tuple[int, int]


def table_sizes(players: int) -> list[int]:
    """Fours and threes. Only two or five players make another size."""
    count = 1 if players <= 5 else -(-players // TABLE)
    return [players // count + (n < players % count) for n in range(count)]


def seat(
    players: Sequence[int],
    earlier: Iterable[Sequence[int]],
    random: Random,
    apart: Collection[Pair] = (),
) -> Tables:
    """Whoever cannot be kept from someone that they must not meet sits this round out."""
    cost: Counter[Pair] = Counter()
    for table in earlier:
        cost.update(pair for a, b in combinations(table, 2) for pair in ((a, b), (b, a)))
    cost = Counter({pair: times * times for pair, times in cost.items()})
    cost.update({pair: _APART for a, b in apart for pair in ((a, b), (b, a))})
    playing = list(players)
    while len(playing) > 1:
        tables = _cheapest(playing, cost, random)
        clashes = [pair for t in tables for pair in combinations(t, 2) if cost[pair] >= _APART]
        if not clashes:
            return tables
        involved = Counter(player for pair in clashes for player in pair)
        playing.remove(max(involved, key=lambda player: (involved[player], random.random())))
    return []


def points_for(rank: int, ranks: Sequence[int]) -> float:
    """By the share of the others who came after; one who drew level counts half."""
    behind = sum(other > rank for other in ranks) + (ranks.count(rank) - 1) / 2
    return MOST_POINTS * behind / (len(ranks) - 1)


def _cheapest(players: list[int], cost: Counter[Pair], random: Random) -> Tables:
    """Again and again, someone who meets an old opponent takes the best swap that there is."""
    random.shuffle(players)
    bounds = pairwise([0, *accumulate(table_sizes(len(players)))])
    tables = [players[start:end] for start, end in bounds]

    def dislike(player: int, table: list[int], without: int = -1) -> int:
        return sum(cost.get((player, other), 0) for other in table if other != without)

    total = sum(dislike(player, table) for table in tables for player in table) // 2
    least, best = total, [list(table) for table in tables]
    for _swap in range(_SWAPS // len(tables) if len(tables) > 1 else 0):
        unhappy = [(p, table) for table in tables for p in table if dislike(p, table)]
        if not unhappy:
            break
        player, own = random.choice(unhappy)
        swaps = [
            (
                dislike(player, table, other)
                + dislike(other, own, player)
                - dislike(player, own)
                - dislike(other, table),
                random.random(),
                other,
                table,
            )
            for table in tables
            if table is not own
            for other in table
        ]
        change, _tie, other, table = min(swaps)
        own[own.index(player)], table[table.index(other)] = other, player
        total += change
        if total < least:
            least, best = total, [list(table) for table in tables]
    return best
