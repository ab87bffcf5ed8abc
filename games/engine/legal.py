"""Which moves a seat may make."""

from functools import cache
from itertools import combinations
from math import prod

from .cards import DRAGON, JESTER, KING, KNIGHT, POTION, PROTECTED, RIVAL, WAND, Card, Cards, Queen
from .moves import ALLOW, BLOCK, PLAY_JESTER, Action, Move
from .state import DEFEND, WAKE
from .view import View


def legal_moves(view: View) -> list[Move]:
    """Each distinct legal move once; none unless the view's seat is to move."""
    if view.seat is None or view.seat != view.to_move:
        return []
    if view.phase is DEFEND:
        return [BLOCK, ALLOW] if can_block(view) else [ALLOW]
    if view.phase is WAKE:
        return [Move(Action.WAKE, bed=bed) for bed in view.full_beds]
    moves = []
    if KING in view.hand:
        moves += [Move(Action.KING, bed=bed) for bed in view.full_beds]
    if JESTER in view.hand:
        moves.append(PLAY_JESTER)
    if KNIGHT in view.hand:
        moves += [Move(Action.KNIGHT, queen=queen) for queen in knight_targets(view)]
    if POTION in view.hand:
        moves += [
            Move(Action.POTION, queen=queen, bed=bed)
            for queen in potion_targets(view)
            for bed in view.empty_beds
        ]
    moves += discards_of(view)
    moves += [Move(Action.DISCARD, (card,)) for card in dict.fromkeys(view.hand) if card > 10]
    return moves


def guard_against(attack: Move) -> Card:
    return WAND if attack.bed else DRAGON


def can_block(view: View) -> bool:
    return view.attack is not None and guard_against(view.attack) in view.hand


def potion_targets(view: View) -> list[Queen]:
    others = (queens for seat, queens in enumerate(view.awake) if seat != view.seat)
    return [queen for queens in others for queen in queens if queen not in PROTECTED]


def knight_targets(view: View) -> list[Queen]:
    own = view.own_queens
    return [queen for queen in potion_targets(view) if RIVAL.get(queen) not in own]


def numbers_in(hand: Cards) -> Cards:
    return tuple([card for card in hand if card <= 10])


def discards_of(view: View) -> tuple[Move, ...]:
    return number_discards(numbers_in(view.hand), view.rules.has_products)


@cache
def number_discards(numbers: Cards, products: bool) -> tuple[Move, ...]:
    """Every single, pair and equation among sorted numbers, longest first."""
    return tuple(
        Move(Action.DISCARD, cards)
        for size in range(len(numbers), 0, -1)
        for cards in dict.fromkeys(combinations(numbers, size))
        if size == 1 or is_sum(cards) or (products and is_product(cards))
    )


def is_sum(cards: Cards) -> bool:
    """A pair is the two-card case of "the largest is the sum of the rest"."""
    return sum(cards[:-1]) == cards[-1]


def is_product(cards: Cards) -> bool:
    return prod(cards[:-1]) == cards[-1]
