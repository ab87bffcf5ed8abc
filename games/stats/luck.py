"""Kings drawn, beside what chance would give."""

from collections.abc import Iterator, Sequence
from itertools import chain

from games.engine import Action, Card, Record, Step
from games.engine.cards import HAND_SIZE

PARTS = 1000  # what chance gives is kept in thousandths, so that its sums are exact


def kings_drawn(record: Record, steps: Sequence[Step]) -> list[tuple[int, int]]:
    """By seat. Each card that is drawn adds the share of Kings in the pile at that moment."""
    drawn, due = [0] * len(record.players), [0.0] * len(record.players)
    cards = chain.from_iterable(map(_with_odds, [record.deck, *record.reshuffles]))
    for seat, (is_king, odds) in zip(_drawers(record, steps), cards, strict=False):
        drawn[seat] += is_king
        due[seat] += odds
    return [(count, round(PARTS * share)) for count, share in zip(drawn, due, strict=True)]


def _with_odds(pile: Sequence[Card]) -> Iterator[tuple[bool, float]]:
    kings = pile.count(Card.KING)
    for place, card in enumerate(pile):
        yield card is Card.KING, kings / (len(pile) - place)
        kings -= card is Card.KING


def _drawers(record: Record, steps: Sequence[Step]) -> Iterator[int]:
    """Who takes each card off the pile, in order."""
    for seat in range(len(record.players)):
        yield from [seat] * HAND_SIZE
    for before, event, after in steps:
        action = event.move.action
        if action is Action.JESTER:
            yield event.seat
            continue
        laid = len(event.move.cards) or action not in (Action.WAKE, Action.ALLOW)
        for seat in dict.fromkeys((before.turn, event.seat)):
            gained = len(after.hands[seat]) - len(before.hands[seat])
            yield from [seat] * (gained + laid * (seat == event.seat))
