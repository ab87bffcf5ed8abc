"""Opponents for the benchmark, with other habits than `baseline`. The site does not offer them."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from games.engine import POINTS, Action, Event, Move, View, legal_moves
from games.engine.cards import KNIGHT, POTION
from games.engine.state import owner_of

from . import baseline
from .reasons import wins_with


def hoarder(view: View, history: Sequence[Event], random: Random) -> Move:
    """Keeps Knights and Potions until one wins the game, or stops someone who is about to."""
    attacks, asleep = _attacks(view), set(view.rules.queens).difference(*view.awake)
    own = view.own_queens
    winning = [
        m
        for m in attacks
        if m.action is Action.KNIGHT and m.queen and wins_with(m.queen, own, view)
    ]
    stopping = [
        move
        for move in attacks
        if any(wins_with(queen, view.awake[_victim(move, view)], view) for queen in asleep)
    ]
    if winning or stopping:
        return _on_the_best_queen(winning or stopping, random)
    return _peaceful(view, random)


def hunter(view: View, history: Sequence[Event], random: Random) -> Move:
    """Attacks at once, and always whichever opponent is in the lead."""
    if not (attacks := _attacks(view)):
        return _peaceful(view, random)

    def lead(move: Move) -> tuple[int, int]:
        queens = view.awake[_victim(move, view)]
        return view.rules.score(queens), len(queens)

    most = max(map(lead, attacks))
    return _on_the_best_queen([move for move in attacks if lead(move) == most], random)


def pacifist(view: View, history: Sequence[Event], random: Random) -> Move:
    """Never attacks. It swaps a Knight or a Potion before it would swap a lone number."""
    move = _peaceful(view, random)
    useless = [card for card in view.hand if card in (KNIGHT, POTION)]
    return Move(Action.DISCARD, (useless[0],)) if useless and len(move.cards) == 1 else move


def _attacks(view: View) -> list[Move]:
    return [move for move in legal_moves(view) if move.queen]


def _victim(move: Move, view: View) -> int:
    return owner_of(view.awake, move.queen) or 0


def _on_the_best_queen(attacks: list[Move], random: Random) -> Move:
    def appeal(move: Move) -> tuple[int, bool]:
        return POINTS[move.queen] if move.queen else 0, move.action is Action.KNIGHT

    best = max(map(appeal, attacks))
    return random.choice([move for move in attacks if appeal(move) == best])


def _peaceful(view: View, random: Random) -> Move:
    """`baseline`'s move if nobody had a queen to attack."""
    nobody = tuple(queens if seat == view.seat else () for seat, queens in enumerate(view.awake))
    return baseline.choose(replace(view, awake=nobody), (), random)


HABITS = {"hoarder": hoarder, "hunter": hunter, "pacifist": pacifist}
