"""Which numbers to throw, worked out once for every set of up to five."""

from functools import cache
from itertools import combinations_with_replacement

import numpy as np

from games.engine import Card
from games.engine.cards import Cards, without
from games.engine.legal import number_discards

from .encoding import pack
from .jit import compiled

_NUMBERS = [card for card in Card if card.is_number]


def _sets(numbers: list[Card]) -> list[Cards]:
    return [s for size in range(6) for s in combinations_with_replacement(numbers, size)]


@cache
def _promise(kept: Cards, products: bool) -> int:
    """How long the next discard will be, summed over the number that may be drawn."""
    return sum(len(number_discards(tuple(sorted((*kept, n))), products)[0].cards) for n in _NUMBERS)


# The numbers 1 to 5 and 6 to 10 are fifteen bits each, of which only 252 values occur.
_HALF = np.zeros(1 << 15, np.uint8)
_HALF[[pack(s) for s in _sets(_NUMBERS[:5])]] = range(252)
# By whether products count, and then by the two halves.
_PLAIN, _SHREWD = np.zeros((2, 252, 252), np.int32), np.zeros((2, 252, 252), np.int32)
_LENGTH = np.zeros((2, 252, 252), np.uint8)


def _fill_tables(products: bool) -> None:
    for numbers in _sets(_NUMBERS)[1:]:
        at = int(products), _HALF[pack(numbers) & 0x7FFF], _HALF[pack(numbers) >> 15]
        moves = number_discards(numbers, products)
        longest = [move.cards for move in moves if len(move.cards) == len(moves[0].cards)]
        _LENGTH[at], _PLAIN[at] = len(longest[0]), pack(longest[-1])
        promises = ((_promise(without(numbers, cards), products), cards) for cards in longest)
        _SHREWD[at] = pack(max(promises)[1])


_fill_tables(products=False)
_fill_tables(products=True)
number_discards.cache_clear()  # megabytes, and the tables now hold it all
_promise.cache_clear()


@compiled
def longest_discard(hand: int, shrewd: bool, products: int) -> tuple[int, int]:
    """Its cards and length. Among equals, `shrewd` keeps the numbers most likely to add up."""
    at = products, _HALF[hand & 0x7FFF], _HALF[hand >> 15 & 0x7FFF]
    return np.int64(_SHREWD[at] if shrewd else _PLAIN[at]), np.int64(_LENGTH[at])  # type: ignore[return-value]
