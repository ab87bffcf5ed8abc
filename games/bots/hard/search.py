"""Chooses a move: the tuned policy proposes, and playouts may show something better."""

from collections.abc import Sequence
from random import Random

import numpy as np

from games.engine import Card, Event, Move, State, View, legal_moves, view_of

from . import table as tb
from .encoding import encode_move
from .playouts import Situation

PLAYOUTS = 12_000  # a count and not a time, so that a seed always gives the same move
_SHARE_OF_PLAYOUTS = {"either": 1, "queens": 0.8, "all_awake": 0.35}  # longer games take longer
FIRST_ROUND = 96
DROP_AT = 2.0  # standard errors behind the leader
HEAD_START = 0.7  # standard errors by which another move must beat the policy's


def choose(view: View, history: Sequence[Event], random: Random) -> Move:
    options = distinct_moves(view)
    if len(options) == 1:
        return random.choice(*options.values())
    situation = Situation.guessed_by(view, history)
    return random.choice(options[best_move(situation, view, options, random)])


def choose_peeking(state: State, random: Random) -> Move:
    """The same search with every hand known, as a ceiling. The site never calls it."""
    view = view_of(state, state.to_move)
    options = distinct_moves(view)
    styles = ["hard" if seat == view.seat else "baseline" for seat in range(view.players)]
    situation = Situation.face_up(state, styles)
    situation.table[tb.HERO] = view.seat or 0
    return random.choice(options[best_move(situation, view, options, random)])


def distinct_moves(view: View) -> dict[int, list[Move]]:
    """The legal moves, grouped where the seat cannot tell their outcomes apart."""
    options: dict[int, list[Move]] = {}
    for move in legal_moves(view):
        options.setdefault(encode_move(move, view), []).append(move)
    return options


def best_move(
    situation: Situation, view: View, options: dict[int, list[Move]], random: Random
) -> int:
    instinct = situation.instinct()
    # Among discards of numbers, only the longest is worth the playouts.
    throws = [c for c, (move, *_) in options.items() if move.cards and move.cards[0].is_number]
    rivals = [instinct] + [
        code
        for code, (move, *_) in options.items()
        if code != instinct
        and move.cards != (Card.KING,)
        and (code not in throws or (code == throws[0] and instinct not in throws))
    ]
    wins = np.zeros((0, len(rivals)))
    budget, samples = int(PLAYOUTS * _SHARE_OF_PLAYOUTS[view.rules.win_by]), FIRST_ROUND
    while len(rivals) > 1 and budget >= len(rivals):
        samples = min(samples, budget // len(rivals))
        shares = situation.play_out(rivals, samples=samples, seed=random.getrandbits(31))
        wins = np.vstack([wins, shares[:, :, view.seat]])
        budget -= samples * len(rivals)
        samples = len(wins)
        behind = wins[:, [wins.mean(axis=0).argmax()]] - wins
        # The small constant keeps a move that a few identical samples would drop.
        keep = behind.mean(axis=0) <= DROP_AT * np.sqrt((behind.var(axis=0) + 0.01) / len(wins))
        rivals, wins = [code for code, k in zip(rivals, keep, strict=True) if k], wins[:, keep]
    if len(rivals) == 1:
        return rivals[0]
    ahead = wins - wins[:, :1]
    doubt = HEAD_START * ahead.std(axis=0) / np.sqrt(len(wins)) * (rivals[0] == instinct)
    return rivals[int((ahead.mean(axis=0) - doubt).argmax())]
