"""How `baseline` and `easy` play, for playouts."""

from games.bots.easy import SPOTS_ATTACK, SPOTS_SUM

from . import table as tb
from .discards import longest_discard
from .jit import Ints, compiled
from .table import can_attack, held, one, roll


@compiled
def _any_sleeper(t: Ints, seat: int) -> int:
    pick = roll(t, seat, t[tb.SLEEPERS])
    for queen in range(t[tb.QUEEN_COUNT]):
        if t[tb.OWNER + queen] == tb.SEEN:
            if pick == 0:
                return queen
            pick -= 1
    return tb.ANY_UNSEEN


@compiled
def _target(t: Ints, seat: int, knight: bool, careless: bool) -> int:
    best, target = 0, -1
    for queen in range(t[tb.QUEEN_COUNT]):
        if can_attack(t, seat, queen, knight):
            rank = (0 if careless else tb.WORTH[queen] << 10) + 1 + roll(t, seat, 1000)
            if rank > best:
                best, target = rank, queen
    return target


@compiled
def plain_move(t: Ints, careless: bool) -> int:
    """`baseline`'s move in a turn or a waking; with `careless`, a likeness of `easy`'s."""
    seat = t[tb.MOVER]
    hand = t[tb.HAND + seat]
    if t[tb.PHASE] == tb.IN_WAKE:
        return tb.WAKE + 8 * _any_sleeper(t, seat)
    if not careless or (not held(hand, tb.KING) and roll(t, seat, 100) < 100 * SPOTS_ATTACK):
        for card in range(tb.POTION, tb.KNIGHT - 1, -1):
            queen = _target(t, seat, card == tb.KNIGHT, careless) if held(hand, card) else -1
            if queen >= 0:
                return (tb.PLAY_KNIGHT if card == tb.KNIGHT else tb.PLAY_POTION) + 8 * queen
    if held(hand, tb.KING):
        return tb.PLAY_KING + 8 * _any_sleeper(t, seat)
    cards, length = longest_discard(hand, False, t[tb.PRODUCTS])
    if held(hand, tb.JESTER) and (length < 3 or careless):
        return tb.PLAY_JESTER
    if length and not (careless and length > 2 and roll(t, seat, 100) >= 100 * SPOTS_SUM):
        return tb.DISCARD + 8 * cards
    pick = roll(t, seat, 5)
    for card in range(1, 17):
        pick -= held(hand, card)
        if pick < 0 or (length and held(hand, card)):
            break
    return tb.DISCARD + 8 * one(card)
