"""Carries positions and moves from the engine to the fast table."""

from collections.abc import Iterable

import numpy as np

from games.engine import Action, Card, Move, Phase, View, goal

from . import table as tb
from .jit import Ints

QUEEN_NUMBER = tb.QUEEN_NUMBER
_ACTION_NUMBER = {action: number for number, action in enumerate(Action)}
_PHASE_NUMBER = {phase: number for number, phase in enumerate(Phase)}


def pack(cards: Iterable[int]) -> int:
    return sum(1 << 3 * (card - 1) for card in cards)


def encode_move(move: Move, view: View) -> int:
    """Moves that differ only in an unseen or empty bed get the same number."""
    argument = pack(move.cards)
    if move.queen:
        argument = QUEEN_NUMBER[move.queen]
    elif move.bed:
        sleeper = view.seen[move.bed - 1]
        argument = QUEEN_NUMBER[sleeper] if sleeper else tb.ANY_UNSEEN
    return _ACTION_NUMBER[move.action] + 8 * argument


def encode_table(view: View, known: Iterable[tuple[Card, ...]]) -> Ints:
    """The public position with the `known` cards in hand. The rest is dealt for each playout."""
    t = np.zeros(tb.SIZE, np.int64)
    t[tb.PLAYERS] = view.players
    t[tb.GOAL_QUEENS], t[tb.GOAL_POINTS] = goal(view.players)
    t[tb.HAS_GOAL] = view.rules.win_by != "all_awake"  # without one, the policy still paces by it
    t[tb.QUEEN_COUNT], t[tb.PRODUCTS] = len(view.rules.queens), view.rules.has_products
    t[tb.COUNTS_QUEENS] = view.rules.counts_queens
    t[tb.JESTER_OFFSET] = -1 if view.rules.jester_counts_from == "self" else 0
    t[tb.BLOCK_STEP] = view.players - 1 if view.rules.after_block == "right" else 1
    t[tb.PHASE], t[tb.TURN], t[tb.MOVER] = _PHASE_NUMBER[view.phase], view.turn, view.to_move or 0
    t[tb.ATTACK] = encode_move(view.attack, view) if view.attack else 0
    t[tb.WINNERS] = sum(1 << seat for seat in view.winners)
    t[tb.HERO] = -1 if view.seat is None else view.seat
    t[tb.SLEEPERS] = sum(view.occupied)
    t[tb.OWNER : tb.OWNER + len(view.rules.queens)] = tb.UNSEEN
    for sleeper in filter(None, view.seen):
        t[tb.OWNER + QUEEN_NUMBER[sleeper]] = tb.SEEN
    for seat, (cards, queens) in enumerate(zip(known, view.awake, strict=True)):
        t[tb.HAND + seat] = pack(cards)
        t[tb.COUNT + seat] = len(queens)
        t[tb.SCORE + seat] = view.rules.score(queens) * (
            tb.EVEN_WORTH if view.rules.counts_queens else 1
        )
        for queen in queens:
            t[tb.OWNER + QUEEN_NUMBER[queen]] = seat
    t[tb.DISCARDED : tb.PILE] = np.bincount(np.array(view.discard_pile, np.int64), minlength=17)
    return t
