"""The right moves of each kind of puzzle, from a seat's view alone. None means no puzzle."""

from collections.abc import Sequence
from random import Random
from typing import Any

from games.bots.certainty import spoilers, wins_at_once
from games.engine import Event, Move, Phase, Queen, View, legal_moves
from games.engine.legal import discards_of

LEAST_DISCARD = 3
AS_GOOD = 0.02  # of the winning chance
CLEARLY_WORSE = 0.08
STANDARD_ERRORS = 4
SAMPLES = (300, 4000, 4000)  # a first look, the finding, and the same again on fresh deals


def longest_discards(view: View) -> list[Move]:
    discards = discards_of(view) if view.phase is Phase.TURN else ()
    most = max((len(move.cards) for move in discards), default=0)
    return [move for move in discards if len(move.cards) == most >= LEAST_DISCARD]


def certain_wins(view: View) -> list[Move]:
    """No puzzle turns on a shared win with the last queen, or on the Rose Queen's second pick."""
    legal = legal_moves(view) if len(view.full_beds) > 1 else []
    winning = [move for move in legal if wins_at_once(move, view)]
    if any(spoilers(move, view) == [Queen.ROSE] for move in legal):
        return []
    return winning if len(winning) < len(legal) else []


def best_moves(view: View, history: Sequence[Event], random: Random) -> list[Move]:
    first_look, *looks = SAMPLES
    if not clearly_best(view, history, random, first_look, errors=0):
        return []
    found = clearly_best(view, history, random, looks[0])
    return found if found and found == clearly_best(view, history, random, looks[1]) else []


def clearly_best(
    view: View,
    history: Sequence[Event],
    random: Random,
    samples: int,
    errors: float = STANDARD_ERRORS,
) -> list[Move]:
    """Those about as good as the best, if every other move is clearly behind each of them."""
    if len(legal_moves(view)) < 2:
        return []
    options, wins = _played_out(view, history, random, samples)
    is_good = wins.mean(axis=0) >= wins.mean(axis=0).max() - AS_GOOD
    leads = wins[:, is_good, None] - wins[:, None, ~is_good]
    needed = (errors * leads.std(axis=0) / samples**0.5).clip(min=CLEARLY_WORSE)
    if is_good.all() or (leads.mean(axis=0) < needed).any():
        return []
    return [move for moves, good in zip(options, is_good, strict=True) if good for move in moves]


def chances(view: View, history: Sequence[Event], random: Random) -> dict[str, int]:
    """The games in a hundred that each legal move wins."""
    options, wins = _played_out(view, history, random, SAMPLES[-1])
    shares = zip(options, wins.mean(axis=0), strict=True)
    return {str(move): round(100 * float(share)) for moves, share in shares for move in moves}


def _played_out(
    view: View, history: Sequence[Event], random: Random, samples: int
) -> tuple[list[list[Move]], Any]:
    """Moves that the seat cannot tell apart, and its share of the win by deal and by group."""
    # numba costs 100 MB, so only this kind loads it.
    from games.bots.hard.playouts import Situation
    from games.bots.hard.search import distinct_moves

    options = distinct_moves(view)
    styles = ["hard" if seat == view.seat else "baseline" for seat in range(view.players)]
    situation = Situation.seen_by(view, history, styles)
    shares = situation.play_out(list(options), samples=samples, seed=random.getrandbits(31))
    return list(options.values()), shares[:, :, view.seat]
