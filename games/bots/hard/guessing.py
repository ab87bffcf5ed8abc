"""Guesses each opponent's habits from their public moves, by Bayes' rule."""

from collections.abc import Sequence

import numpy as np

from games.bots.reasons import wins_with
from games.engine import Action, Card, Event, Queen, View
from games.engine.cards import HAND_SIZE, PROTECTED
from games.engine.events import awake_after

from . import plain
from .jit import Floats

STYLES = 5
PRIOR = {plain.USUAL: 0.8, plain.HOARDER: 0.1, plain.PACIFIST: 0.1}  # USUAL attacks at once
BENEFIT_OF_THE_DOUBT = 0.5  # until a seat is less likely than this to be USUAL, it is taken to be
ALIKE = 0.5  # that all the opponents have the same habit
NO_ATTACK = 59 / 67  # that a card which nobody has seen is neither a Knight nor a Potion
SLIP = 0.03  # that someone acts against their habit
_TURNS = (Action.DISCARD, Action.KING, Action.JESTER, Action.KNIGHT, Action.POTION)
Awake = tuple[tuple[Queen, ...], ...]


def habits_of(view: View, history: Sequence[Event]) -> Floats:
    """The chance of each style, by seat. The view's own seat plays the tuned policy."""
    likely = np.ones((view.players, STYLES))  # the chance of each seat's moves, by style
    # Under each habit, how many cards of the hand could still be attacks.
    unread = [dict.fromkeys(PRIOR, HAND_SIZE) for _ in range(view.players)]
    awake: Awake = ((),) * view.players
    for event in history:
        if event.move.action in _TURNS and event.seat != view.seat:
            for style, cards in unread[event.seat].items():
                chance, cards = _explain(event, style, cards, awake, view)
                likely[event.seat, style] *= SLIP + chance
                unread[event.seat][style] = min(HAND_SIZE, cards + max(1, len(event.move.cards)))
            likely[event.seat] /= likely[event.seat, list(PRIOR)].max()  # or a long game underflows
        awake = awake_after(event, awake)
    chances = _weigh(likely)
    chances[chances[:, plain.USUAL] >= BENEFIT_OF_THE_DOUBT] = np.eye(STYLES)[plain.USUAL]
    chances[view.seat] = np.eye(STYLES)[plain.TUNED]
    return chances


def _weigh(likely: Floats) -> Floats:
    """Either each player has a habit of their own, or the table has one, as a family may."""
    prior = np.array([PRIOR.get(style, 0) for style in range(STYLES)])
    odds = likely / (prior * likely).sum(axis=1, keepdims=True)
    chances = prior * ((1 - ALIKE) * odds + ALIKE * odds.prod(axis=0))
    return np.asarray(chances / chances.sum(axis=1, keepdims=True))


def _explain(event: Event, style: int, unread: int, awake: Awake, view: View) -> tuple[float, int]:
    """How likely this habit makes the move, and how many cards may be attacks after it."""
    move, has_none = event.move, NO_ATTACK**unread
    targets = _targets(event.seat, style, awake, view)
    if move.queen:
        return (1 - has_none) * (move.queen in targets), unread - 1
    if move.cards in ((Card.KNIGHT,), (Card.POTION,)):
        return (1 - has_none) * (style == plain.PACIFIST), unread - 1
    if targets or (style == plain.PACIFIST and len(move.cards) == 1):
        return has_none, 0
    return 1, unread


def _targets(seat: int, style: int, awake: Awake, view: View) -> list[Queen]:
    """Whom this habit would attack now."""
    owners = {
        q: held for s, held in enumerate(awake) if s != seat for q in held if q not in PROTECTED
    }
    if style == plain.PACIFIST or not owners:
        return []
    if style == plain.HOARDER:
        asleep = set(view.rules.queens).difference(*awake)
        close = {
            held for held in set(owners.values()) if any(wins_with(q, held, view) for q in asleep)
        }
        return [q for q, held in owners.items() if held in close or wins_with(q, awake[seat], view)]
    return list(owners)
