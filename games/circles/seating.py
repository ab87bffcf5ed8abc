"""Who sits with whom in a round, and what a place is worth."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence
from functools import partial
from itertools import accumulate, combinations, pairwise, permutations
from random import Random

TABLE = 4
MOST_POINTS = 12  # it divides evenly at every size of table
_SWAPS = 3000
_REPEAT = 10
_OUT_OF_TURN = 10_000  # a penalty above that of any repeated meeting
_APART = 10_000_000  # the highest penalty, for players who are kept apart

Tables = list[list[int]]
Pair = tuple[int, int]
Player = int | str


def table_sizes(players: int) -> list[int]:
    """Fours and threes. Only two or five players make another size."""
    count = 1 if players <= 5 else -(-players // TABLE)
    return [players // count + (n < players % count) for n in range(count)]


def seat(
    players: Sequence[int],
    earlier: Sequence[Sequence[int]],
    random: Random,
    apart: Collection[Pair] = (),
    with_bots: bool = False,
) -> Tables:
    """Whoever cannot be kept from someone that they must not meet sits this round out. That goes
    round, and so does a seat at a table of three."""
    cost: Counter[Pair] = Counter()
    for table in earlier:
        cost.update(pair for a, b in combinations(table, 2) for pair in ((a, b), (b, a)))
    cost = Counter({pair: _REPEAT * times * times for pair, times in cost.items()})
    cost.update({pair: _APART for a, b in apart for pair in ((a, b), (b, a))})
    small = Counter(player for table in earlier if len(table) < TABLE for player in table)
    least = min((small[player] for player in players), default=0)
    # Three score as well as four, so a second turn there is better than a repeat. Bots change the odds.
    ahead = {player: small[player] - least for player in players}
    is_strict = with_bots or max(small.values(), default=0) > 1
    at_three = {player: n * (_OUT_OF_TURN if is_strict else 1) for player, n in ahead.items()}
    arrange = partial(_cheapest, cost=cost, at_three=at_three, random=random)
    played = Counter(player for table in earlier for player in table)
    return _without_clashes(players, arrange, cost, played, random) or _without_clashes(
        players, arrange, cost, Counter(), random
    )


def in_order(
    table: Sequence[Player], earlier: Sequence[Sequence[Player]], random: Random
) -> list[Player]:
    """Who goes first, second and so on. Each gets the place that they have had least, and then
    whoever has mostly been late is early. A bot is a string, and has no past."""
    places: Counter[tuple[Player, float]] = Counter()
    lateness: defaultdict[Player, float] = defaultdict(float)
    for past in earlier:
        for place, player in enumerate(past):
            if isinstance(player, int):
                places[player, share := place / (len(past) - 1)] += 1
                lateness[player] += share - 0.5

    def unfairness(order: Sequence[Player]) -> tuple[int, float, float]:
        shares = [(player, place / (len(order) - 1)) for place, player in enumerate(order)]
        tilt = sum((lateness[player] + share - 0.5) ** 2 for player, share in shares)
        return sum(places[seat] for seat in shares), round(tilt, 6), random.random()

    return list(min(permutations(table), key=unfairness))


def points_for(rank: int, ranks: Sequence[int]) -> float:
    """By the share of the others who came after; one who drew level counts half."""
    behind = sum(other > rank for other in ranks) + (ranks.count(rank) - 1) / 2
    return MOST_POINTS * behind / (len(ranks) - 1)


def _without_clashes(
    players: Sequence[int],
    arrange: Callable[[list[int]], Tables],
    cost: Counter[Pair],
    played: Counter[int],
    random: Random,
) -> Tables:
    """Of those who clash, whoever has `played` most rounds sits out, and comes back if they can."""

    def clashes(tables: Tables) -> Counter[int]:
        pairs = (pair for table in tables for pair in combinations(table, 2))
        return Counter(player for pair in pairs if cost[pair] >= _APART for player in pair)

    playing, out = list(players), []
    while involved := clashes(tables := arrange(playing)):
        out.append(max(involved, key=lambda p: (played[p], involved[p], random.random())))
        playing.remove(out[-1])
    for player in reversed(out[:-1]):
        if not clashes(more := arrange([*playing, player])):
            playing, tables = [*playing, player], more
    return tables if len(playing) > 1 else []


def _cheapest(
    players: list[int], cost: Counter[Pair], at_three: dict[int, int], random: Random
) -> Tables:
    """Again and again, someone who meets an old opponent takes the best swap that there is."""
    random.shuffle(players)
    bounds = pairwise([0, *accumulate(table_sizes(len(players)))])
    tables = [players[start:end] for start, end in bounds]

    def dislike(player: int, table: list[int], without: int = -1) -> int:
        meetings = sum(cost.get((player, other), 0) for other in table if other != without)
        return meetings + at_three[player] * (len(table) < len(tables[0]))

    total = least = 0  # from where it began
    best = [list(table) for table in tables]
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
