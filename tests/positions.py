"""Positions for tests, set up with only what a rule needs."""

import json
from collections import Counter
from dataclasses import replace
from itertools import product
from pathlib import Path
from random import Random

from games.engine import DECK, GUIDE, Move, Record, Rules, State, legal_moves, play, view_of
from games.engine.cards import read_cards, read_queens
from games.engine.record import shuffled
from games.engine.rules import OPTIONS

DATA = Path(__file__).parent / "data"
CASES, HOUSE_CASES = (
    [json.loads(line) for line in (DATA / name).read_text().splitlines()]
    for name in ("rules-cases.jsonl", "house-rules-cases.jsonl")
)
EVERY_RULES = [Rules(*values) for values in product(*OPTIONS.values())]
DELUXE = Rules(edition="deluxe")


def position(*hands, awake=(), beds=None, draw="", discards="", rules=GUIDE):
    """Hands are filled up with numbers, and the other queens sleep in the free beds."""
    hands = [read_cards(hand) for hand in (*hands, "", "")[: max(2, len(hands))]]
    awake = [read_queens(queens) for queens in (*awake, *[""] * 5)[: len(hands)]]
    placed = {bed: read_queens(name)[0] for bed, name in (beds or {}).items()}
    named = Counter(sum(hands, ()) + read_cards(draw) + read_cards(discards))
    rest = list((Counter(DECK) - named).elements())
    hands = [tuple(sorted([*hand, *(rest.pop(0) for _ in range(5 - len(hand)))])) for hand in hands]
    free = [queen for queen in rules.queens if queen not in [*sum(awake, ()), *placed.values()]]
    asleep = [
        placed.get(bed) or (free.pop(0) if free else None)
        for bed in range(1, len(rules.queens) + 1)
    ]
    return State(
        rules,
        tuple(hands),
        tuple(awake),
        tuple(asleep),
        (None,) * len(asleep),
        ((),) * len(hands),
        read_cards(draw) + tuple(rest),
        read_cards(discards),
    )


def after(state, *moves):
    for move in moves:
        state = play(state, Move.parse(move), lambda discards: discards)
    return state


def random_game(seed, players=None, rules=GUIDE, moves=150):
    random = Random(seed)
    players = players or random.randint(2, 5)
    record = Record.shuffled(rules, tuple(f"p{n}" for n in range(players)), random)

    def reshuffle(discards):
        record.reshuffles.append(shuffled(discards, random))
        return record.reshuffles[-1]

    state = record.start()
    while state.to_move is not None and len(record.moves) < moves:
        record.moves.append(random.choice(legal_moves(view_of(state, state.to_move))))
        state = play(state, record.moves[-1], reshuffle)
    return record


def with_other_secrets(state, seat, random):
    """The same public position and hand for `seat`, with everything hidden dealt again."""
    others = [other for other in range(len(state.hands)) if other != seat]
    hidden = {
        o: list((Counter(state.hands[o]) - Counter(state.shown[o])).elements()) for o in others
    }
    cards = list(shuffled((*state.draw_pile, *(c for o in others for c in hidden[o])), random))
    hands = list(state.hands)
    for other in others:
        hands[other] = tuple(sorted([*state.shown[other], *(cards.pop() for _ in hidden[other])]))
    unseen = [bed for bed, queen in enumerate(state.asleep) if queen and not state.seen[bed]]
    asleep = list(state.asleep)
    for bed, other_bed in zip(unseen, shuffled(tuple(unseen), random), strict=True):
        asleep[bed] = state.asleep[other_bed]
    return replace(state, hands=tuple(hands), asleep=tuple(asleep), draw_pile=tuple(cards))
