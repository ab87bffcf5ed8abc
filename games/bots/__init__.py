"""Bots: a seat's view and the public history in, a move out."""

from collections.abc import Callable, Sequence
from random import Random

from games.engine import Event, Move, View

from . import baseline, easy

Bot = Callable[[View, Sequence[Event], Random], Move]


def _hard(view: View, history: Sequence[Event], random: Random) -> Move:
    from .hard import choose  # numba costs 100 MB, so only a process that thinks loads it

    return choose(view, history, random)


BOTS: dict[str, Bot] = {"easy": easy.choose, "baseline": baseline.choose, "hard": _hard}
READS_HISTORY = frozenset({"hard"})
