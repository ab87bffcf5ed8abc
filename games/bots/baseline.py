"""The yardstick: a fixed list of preferences. It must never change."""

from collections.abc import Sequence
from functools import cache
from random import Random

from games.engine import POINTS, Action, Event, Move, Queen, View
from games.engine.cards import JESTER, KING, KNIGHT, POTION, Cards
from games.engine.legal import (
    can_block,
    knight_targets,
    number_discards,
    numbers_in,
    potion_targets,
)
from games.engine.moves import ALLOW, BLOCK, PLAY_JESTER
from games.engine.state import DEFEND, WAKE


def choose(view: View, history: Sequence[Event], random: Random) -> Move:
    if view.phase is DEFEND:
        return BLOCK if can_block(view) else ALLOW
    if view.phase is WAKE:
        return Move(Action.WAKE, (), None, random.choice(view.full_beds))
    hand = view.hand
    if POTION in hand and (queens := potion_targets(view)):
        return Move(Action.POTION, (), _highest(queens, random), random.choice(view.empty_beds))
    if KNIGHT in hand and (queens := knight_targets(view)):
        return Move(Action.KNIGHT, (), _highest(queens, random))
    if KING in hand:
        return Move(Action.KING, (), None, random.choice(view.full_beds))
    moves = _quiet_moves(hand, view.rules.has_products)
    return moves[0] if len(moves) == 1 else random.choice(moves)


def choices(view: View) -> list[Move]:
    """Every move that `choose` may make. Each is as likely as the others."""
    one = choose(view, (), Random(0))
    if one.action is Action.POTION:
        queens = _tops(potion_targets(view))
        return [one._replace(queen=queen, bed=bed) for queen in queens for bed in view.empty_beds]
    if one.action is Action.KNIGHT:
        return [one._replace(queen=queen) for queen in _tops(knight_targets(view))]
    if one.bed:
        return [one._replace(bed=bed) for bed in view.full_beds]
    return list(_quiet_moves(view.hand, view.rules.has_products)) if one.cards else [one]


def _highest(queens: list[Queen], random: Random) -> Queen:
    return random.choice(_tops(queens))


def _tops(queens: list[Queen]) -> list[Queen]:
    top = max(map(POINTS.__getitem__, queens))
    return [queen for queen in queens if POINTS[queen] == top]


@cache
def _quiet_moves(hand: Cards, products: bool) -> list[Move]:
    """The equally preferred moves of a hand that neither attacks nor plays a King."""
    discards = number_discards(numbers_in(hand), products)
    longest = len(discards[0].cards) if discards else 0
    if JESTER in hand and longest < 3:
        return [PLAY_JESTER]
    if longest >= 2:
        return [move for move in discards if len(move.cards) == longest]
    if longest == 1:
        return [discards[-1]]
    return [Move(Action.DISCARD, (card,)) for card in dict.fromkeys(hand)]
