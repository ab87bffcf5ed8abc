"""The right moves of each kind of puzzle, from a seat's view alone. None means no puzzle."""

from collections.abc import Sequence
from random import Random

from games.bots.reasons import wins_with
from games.engine import Action, Card, Event, Move, Phase, Queen, View, legal_moves
from games.engine.cards import COPIES
from games.engine.legal import discards_of
from games.engine.state import owner_of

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
    """With one queen asleep the last waking may be a shared win, so that is never a puzzle."""
    legal = legal_moves(view) if len(view.full_beds) > 1 else []
    winning = [move for move in legal if _wins_for_certain(move, view)]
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
    # numba costs 100 MB, so only this kind loads it.
    from games.bots.hard.playouts import Situation
    from games.bots.hard.search import distinct_moves

    options = distinct_moves(view)
    if len(options) < 2:
        return []
    styles = ["hard" if seat == view.seat else "baseline" for seat in range(view.players)]
    situation = Situation.seen_by(view, history, styles)
    shares = situation.play_out(list(options), samples=samples, seed=random.getrandbits(31))
    wins = shares[:, :, view.seat]
    is_good = wins.mean(axis=0) >= wins.mean(axis=0).max() - AS_GOOD
    leads = wins[:, is_good, None] - wins[:, None, ~is_good]
    needed = (errors * leads.std(axis=0) / samples**0.5).clip(min=CLEARLY_WORSE)
    if is_good.all() or (leads.mean(axis=0) < needed).any():
        return []
    return [
        move
        for moves, good in zip(options.values(), is_good, strict=True)
        if good
        for move in moves
    ]


def _wins_for_certain(move: Move, view: View) -> bool:
    own = view.awake[view.seat or 0]
    if move.action in (Action.KING, Action.WAKE):
        return all(wins_with(queen, own, view) for queen in _may_sleep_in(move.bed, view))
    if move.action is Action.KNIGHT and move.queen:
        return wins_with(move.queen, own, view) and _has_no_dragon(
            owner_of(view.awake, move.queen), view
        )
    return False


def _may_sleep_in(bed: int, view: View) -> set[Queen]:
    seen = view.seen[bed - 1]
    return {seen} if seen else set(view.rules.queens).difference(view.seen, *view.awake)


def _has_no_dragon(defender: int | None, view: View) -> bool:
    elsewhere = [
        cards for seat, cards in enumerate(view.shown) if seat not in (defender, view.seat)
    ]
    known = sum(elsewhere, view.hand + view.discard_pile)
    return known.count(Card.DRAGON) == COPIES[Card.DRAGON]
