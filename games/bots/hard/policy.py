"""The tuned policy: scores each move as a weighted sum of what its seat can see."""

import json
from pathlib import Path

import numpy as np

from . import table as tb
from .discards import longest_discard
from .jit import Floats, Ints, compiled
from .table import can_attack, held, one, quarrels, reaches_goal, worth, would_win

# Where each group of weights starts.
PICK, KING, KNIGHT, POTION, JESTER, NUMBERS, POWER = 0, 3, 9, 22, 35, 43, 45
WEIGHT_COUNT = 55
_MOST_WORTH = max(tb.WORTH)
WEIGHTS_FILE = Path(__file__).with_name("weights.json")
WEIGHTS = {int(size): np.array(w) for size, w in json.loads(WEIGHTS_FILE.read_text()).items()}
# The same, tuned on from there against a table of one habit: by that habit's name, then by size.
HABIT_WEIGHTS_FILE = Path(__file__).with_name("habit_weights.json")
HABIT_WEIGHTS = {
    habit: {int(size): np.array(w) for size, w in by_size.items()}
    for habit, by_size in json.loads(HABIT_WEIGHTS_FILE.read_text()).items()
}


@compiled
def _hidden(t: Ints, seat: int, card: int) -> int:
    return int(tb.IN_DECK[card] - t[tb.DISCARDED + card] - held(t[tb.HAND + seat], card))


@compiled
def _guarded(t: Ints, seat: int, guard: int) -> float:
    """The chance that one opponent holds the guard. Guards are kept, so a hand counts as nine."""
    share = 9 / (9 * (t[tb.PLAYERS] - 1) + t[tb.BOTTOM] - t[tb.TOP])
    unguarded = 1.0
    for _ in range(_hidden(t, seat, guard)):
        unguarded *= 1 - share
    return 1 - unguarded


@compiled
def _progress(t: Ints, seat: int) -> float:
    return float(t[tb.COUNT + seat] / t[tb.GOAL_QUEENS] + t[tb.SCORE + seat] / t[tb.GOAL_POINTS])


@compiled
def _threat(t: Ints, seat: int) -> float:
    """The share of the sleepers that would win the game for this seat."""
    if not reaches_goal(t, seat, _MOST_WORTH):
        return 0.0
    winning = 0
    for queen in range(t[tb.QUEEN_COUNT]):
        if t[tb.OWNER + queen] < 0 and would_win(t, seat, queen) and not quarrels(t, seat, queen):
            winning += 1
    return float(winning / t[tb.SLEEPERS])


@compiled
def _best_sleeper(t: Ints, seat: int, w: Floats) -> tuple[int, float]:
    best, best_value, unseen, unseen_value = -1, -99.0, 0, 0.0
    for queen in range(t[tb.QUEEN_COUNT]):
        if t[tb.OWNER + queen] >= 0:
            continue
        value = 0.0
        if not quarrels(t, seat, queen):
            value = worth(t, queen) / 10 + w[PICK] + w[PICK + 1] * (queen == tb.ROSE)
            value += 3 * w[PICK + 2] * would_win(t, seat, queen)
        if t[tb.OWNER + queen] == tb.UNSEEN:
            unseen, unseen_value = unseen + 1, unseen_value + value
        elif value > best_value:
            best, best_value = queen, value
    if unseen and unseen_value / unseen > best_value:
        return tb.ANY_UNSEEN, unseen_value / unseen
    return best, best_value


@compiled
def _attack(t: Ints, seat: int, queen: int, card: int, guarded: float, w: Floats) -> float:
    owner, hand, points = t[tb.OWNER + queen], t[tb.HAND + seat], worth(t, queen) / 10
    at = KNIGHT if card == tb.KNIGHT else POTION
    score = (
        w[at]
        + w[at + 1] * points
        + w[at + 2] * guarded
        + w[at + 3] * _progress(t, owner)
        + w[at + 4] * _threat(t, owner)
        + w[at + 5] * _progress(t, seat)
        + w[at + 6] * (held(hand, card) > 1)
        + w[at + 7] * (owner == (seat + 1) % t[tb.PLAYERS])
        + w[at + 8] * (queen == tb.ROSE)
        + w[at + 9] * (queen == tb.CAT or queen == tb.DOG)
    )
    if card == tb.KNIGHT:
        score += would_win(t, seat, queen) * (3 * w[at + 10] + w[at + 11] * guarded)
        score += w[at + 12] * (held(hand, tb.DRAGON) > 0)
    elif held(hand, tb.KING) and not quarrels(t, seat, queen):
        score += w[at + 10] * (points + (queen == tb.ROSE)) + w[at + 11]
        score += w[at + 12] * would_win(t, seat, queen)
    return float(score)


@compiled
def _jester(t: Ints, seat: int, w: Floats) -> float:
    cards = t[tb.BOTTOM] - t[tb.TOP] + 5 * (t[tb.PLAYERS] - 1)
    score = w[JESTER] + w[JESTER + 1] * (held(t[tb.HAND + seat], tb.JESTER) > 1)
    for step in range(t[tb.PLAYERS]):
        lands, chance = (seat + step) % t[tb.PLAYERS], 0.0
        for number in range(step - t[tb.JESTER_OFFSET], 11, t[tb.PLAYERS]):
            if number:
                chance += 4 * _hidden(t, seat, number) / cards
        at = JESTER + (5 if step else 2)
        score += chance * (w[at] + w[at + 1] * _progress(t, lands) + w[at + 2] * _threat(t, lands))
    return float(score)


@compiled
def _throw_power(t: Ints, seat: int, card: int, w: Floats) -> float:
    score = w[POWER + card - tb.JESTER]
    if card >= tb.DRAGON:
        attacks = _hidden(t, seat, card - 2)
        score += w[POWER + 5] * (held(t[tb.HAND + seat], card) > 1)
        score += w[POWER + 6] * (attacks == 0) + w[POWER + 7] * _progress(t, seat)
    else:
        score += w[POWER + 8] * (held(t[tb.HAND + seat], card) > 1)
    return float(score + w[POWER + 9] * ((t[tb.HAND + seat] & 0x3FFFFFFF) == 0))


@compiled
def tuned_move(t: Ints, w: Floats) -> int:
    """The best-scoring move in a turn or a waking."""
    seat = t[tb.MOVER]
    hand = t[tb.HAND + seat]
    if t[tb.PHASE] == tb.IN_WAKE:
        return tb.WAKE + 8 * _best_sleeper(t, seat, w)[0]
    cards, length = longest_discard(hand, True, t[tb.PRODUCTS])
    move = tb.DISCARD + 8 * cards
    best = w[NUMBERS] * (length - 1) + w[NUMBERS + 1] * (length > 1) if length else -1e9
    if held(hand, tb.KING):
        queen, value = _best_sleeper(t, seat, w)
        score = (
            w[KING]
            + w[KING + 1] * value
            + w[KING + 2] * _progress(t, seat)
            + w[KING + 3] * (held(hand, tb.KING) > 1)
            + w[KING + 4] * (held(hand, tb.DRAGON) > 0)
            + w[KING + 5] * (queen != tb.ANY_UNSEEN)
        )
        if score > best:
            move, best = tb.PLAY_KING + 8 * queen, score
    if held(hand, tb.JESTER):
        score = _jester(t, seat, w)
        if score > best:
            move, best = tb.PLAY_JESTER, score
    for card in range(tb.KNIGHT, tb.POTION + 1):
        action = tb.PLAY_KNIGHT if card == tb.KNIGHT else tb.PLAY_POTION
        if not held(hand, card):
            continue
        guarded = _guarded(t, seat, card + 2)
        for queen in range(t[tb.QUEEN_COUNT]):
            if not can_attack(t, seat, queen, card == tb.KNIGHT):
                continue
            score = _attack(t, seat, queen, card, guarded, w)
            if score > best:
                move, best = action + 8 * queen, score
    for card in range(tb.JESTER, 17):
        if held(hand, card):
            score = _throw_power(t, seat, card, w)
            if score > best:
                move, best = tb.DISCARD + 8 * one(card), score
    return move
