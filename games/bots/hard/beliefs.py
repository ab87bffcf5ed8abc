"""Where the hidden cards probably are, from public play alone.

The tally holds the expected number of each kind in each place (the seats, then the draw pile).
Cards from before and after the last reshuffle are tallied apart: what was not in the reshuffled
pile must be in someone's hand.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from games.engine import Action, Card, Event, View
from games.engine.cards import PROTECTED, WAKES_A_FRIEND
from games.engine.referee import CARD_PLAYED

from . import table as tb
from .jit import Floats, Ints, compiled, entry_point

DRAW, REVEAL, DISCARD, DOUBT, TURN_UP = range(5)
Clue = tuple[int, int, int]
# Someone who passes over a card is this much less likely to hold it.
PASSED_OVER = 0.1


def whereabouts(view: View, history: Sequence[Event], eager: Floats | None = None) -> Floats:
    """Expected copies by place and card, among those that the view's seat cannot see.

    `eager` is each seat's chance of being someone who attacks at once; without it, all are.
    """
    assert view.seat is not None
    clues = list(_clues(view.players, history))
    unshown = list(view.hand)
    for card in view.shown[view.seat]:
        unshown.remove(card)
    clues += [(REVEAL, view.seat, int(card)) for card in unshown]
    eager = np.ones(view.players) if eager is None else eager
    doubts = eager * PASSED_OVER + (1 - eager)  # exact at 1, so a seed gives the released move
    return _tally(view.players, np.array(clues, np.int64).reshape(-1, 3), doubts)


def _clues(players: int, history: Sequence[Event]) -> Iterator[Clue]:
    shown: list[list[Card]] = [[] for _ in range(players)]
    queens = [0] * players  # that could be attacked
    turn = 0
    for event in history:
        seat, action = event.seat, event.move.action
        for doubted in _passed_over(event, has_target=sum(queens) > queens[seat]):
            yield DOUBT, seat, doubted
        laid = event.move.cards
        if action in CARD_PLAYED:
            laid, turn = (CARD_PLAYED[action],), seat
        elif action is Action.BLOCK and event.card:
            laid = (event.card,)
        for card in laid:
            if card in shown[seat]:
                shown[seat].remove(card)
            else:
                yield REVEAL, seat, int(card)
            yield DISCARD, seat, int(card)
        match action:
            case Action.DISCARD:
                yield from [(DRAW, seat, 0)] * len(laid)
            case Action.JESTER if event.card:
                yield TURN_UP, players, int(event.card)
                if event.card.is_number:
                    yield DISCARD, seat, int(event.card)
                else:
                    shown[seat].append(event.card)
            case Action.KING | Action.WAKE:
                queens[seat] += not (event.quarrel or event.queen in PROTECTED)
                if event.queen not in WAKES_A_FRIEND:
                    yield DRAW, turn, 0
            case Action.BLOCK:
                yield from [(DRAW, turn, 0), (DRAW, seat, 0)]
            case Action.ALLOW:
                queens[seat] -= 1
                queens[turn] += not event.bed
                yield DRAW, turn, 0


def _passed_over(event: Event, *, has_target: bool) -> list[int]:
    """The cards that most players would have played instead."""
    action, thrown = event.move.action, event.move.cards
    if action is Action.ALLOW and event.card:
        return [int(event.card)] * 2
    if action not in (Action.DISCARD, Action.JESTER, Action.KING):
        return []
    cards = [tb.KNIGHT, tb.POTION] if has_target else []
    if action is not Action.KING:
        cards.append(tb.KING)
    if 0 < len(thrown) < 3:
        cards.append(tb.JESTER)
    return cards


@compiled
def _balance(tally: Floats, sizes: Floats, copies: Floats) -> None:
    """Scale places to their sizes and kinds to their copies, in turn."""
    for _ in range(4):
        for place in range(len(sizes)):
            total = 1e-12
            for kind in range(34):
                total += tally[place, kind]
            for kind in range(34):
                tally[place, kind] *= sizes[place] / total
        for kind in range(34):
            total = 1e-12
            for place in range(len(sizes)):
                total += tally[place, kind]
            for place in range(len(sizes)):
                tally[place, kind] *= copies[kind] / total


@entry_point
def _tally(players: int, clues: Ints, attack_doubts: Floats) -> Floats:
    pile, recycled = players, 17  # `recycled + card` is the column for reshuffled copies
    tally, sizes = np.zeros((players + 1, 34)), np.zeros(players + 1)
    copies, discarded = np.zeros(34), np.zeros(17)
    for place in range(players + 1):
        sizes[place] = 5 if place < players else 67 - 5 * players
        for card in range(1, 17):
            copies[card] = tb.IN_DECK[card]
            tally[place, card] = copies[card] * sizes[place] / 67
    for i in range(len(clues)):
        clue, place, card = clues[i, 0], clues[i, 1], clues[i, 2]
        if (clue == DRAW or clue == TURN_UP) and sizes[pile] == 0:
            for kind in range(1, 17):
                for seat in range(players):
                    tally[seat, kind] += tally[seat, recycled + kind]
                    tally[seat, recycled + kind] = 0
                copies[kind] += copies[recycled + kind]
                tally[pile, recycled + kind] = copies[recycled + kind] = discarded[kind]
                sizes[pile] += discarded[kind]
                tally[pile, kind] = discarded[kind] = 0
        if clue == DRAW:
            for kind in range(34):
                moved = tally[pile, kind] / sizes[pile]
                tally[place, kind] += moved
                tally[pile, kind] -= moved
            sizes[place] += 1
            sizes[pile] -= 1
        elif clue == DISCARD:
            discarded[card] += 1
        elif clue == DOUBT:
            doubt = attack_doubts[place] if card in (tb.KNIGHT, tb.POTION) else PASSED_OVER
            tally[place, card] *= doubt
            tally[place, recycled + card] *= doubt
        else:
            old, new = tally[place, card], tally[place, recycled + card]
            from_old = min(copies[card], old / (old + new + 1e-12))
            from_old = max(from_old, 1 - copies[recycled + card])
            copies[card] = max(0.0, copies[card] - from_old)
            copies[recycled + card] = max(0.0, copies[recycled + card] - (1 - from_old))
            sizes[place] -= 1
            _balance(tally, sizes, copies)
    merged = np.zeros((players + 1, 17))
    for place in range(players + 1):
        for card in range(1, 17):
            merged[place, card] = tally[place, card] + tally[place, recycled + card]
    return merged
