"""How the other players go on in a playout: `baseline`, `easy`, and two of the habits in `bots/habits.py`."""

from games.bots.easy import SPOTS_ATTACK, SPOTS_SUM

from . import table as tb
from .discards import longest_discard
from .jit import Ints, compiled
from .table import can_attack, held, one, quarrels, roll, would_win

USUAL, CARELESS, TUNED, HOARDER, PACIFIST = range(5)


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
def _is_one_away(t: Ints, seat: int) -> bool:
    for queen in range(t[tb.QUEEN_COUNT]):  # noqa: SIM110 (numba cannot compile `any`)
        if t[tb.OWNER + queen] < 0 and would_win(t, seat, queen) and not quarrels(t, seat, queen):
            return True
    return False


@compiled
def _deciding_attack(t: Ints, seat: int) -> int:
    """The hoarder's, if there is one."""
    best, move = 0, tb.NO_MOVE
    for card in range(tb.KNIGHT, tb.POTION + 1):
        knight = card == tb.KNIGHT
        for queen in range(t[tb.QUEEN_COUNT] if held(t[tb.HAND + seat], card) else 0):
            if can_attack(t, seat, queen, knight):
                wins = knight and would_win(t, seat, queen)
                urge = 2 if wins else _is_one_away(t, t[tb.OWNER + queen])
                rank = (urge * 32 + tb.WORTH[queen]) * 2 + knight
                if urge and rank > best:
                    best, move = rank, (tb.PLAY_KNIGHT if knight else tb.PLAY_POTION) + 8 * queen
    return move


@compiled
def plain_move(t: Ints, careless: int) -> int:
    """The move in a turn or a waking. `careless` is a style, of which false and true are two."""
    style, seat = careless, t[tb.MOVER]
    hand, is_careless = t[tb.HAND + seat], style == CARELESS
    if t[tb.PHASE] == tb.IN_WAKE:
        return tb.WAKE + 8 * _any_sleeper(t, seat)
    if style == HOARDER:
        attack = _deciding_attack(t, seat)
        if attack != tb.NO_MOVE:
            return attack
    elif style == USUAL or (
        is_careless and not held(hand, tb.KING) and roll(t, seat, 100) < 100 * SPOTS_ATTACK
    ):
        for card in range(tb.POTION, tb.KNIGHT - 1, -1):
            queen = _target(t, seat, card == tb.KNIGHT, is_careless) if held(hand, card) else -1
            if queen >= 0:
                return (tb.PLAY_KNIGHT if card == tb.KNIGHT else tb.PLAY_POTION) + 8 * queen
    if held(hand, tb.KING):
        return tb.PLAY_KING + 8 * _any_sleeper(t, seat)
    cards, length = longest_discard(hand, False, t[tb.PRODUCTS])
    if held(hand, tb.JESTER) and (length < 3 or is_careless):
        return tb.PLAY_JESTER
    if style == PACIFIST and length < 2:
        for card in range(tb.KNIGHT, tb.POTION + 1):
            if held(hand, card):
                return tb.DISCARD + 8 * one(card)
    if length and not (is_careless and length > 2 and roll(t, seat, 100) >= 100 * SPOTS_SUM):
        return tb.DISCARD + 8 * cards
    pick = roll(t, seat, 5)
    for card in range(1, 17):
        pick -= held(hand, card)
        if pick < 0 or (length and held(hand, card)):
            break
    return tb.DISCARD + 8 * one(card)
