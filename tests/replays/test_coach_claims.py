"""Whatever the coach says in simulated games passes the independent checker in `claims`."""

import re
from collections import defaultdict
from random import Random

import pytest

from benchmarks.coach import mistakes
from games.bots.arena import play_game
from games.bots.contrasts import contrast
from games.bots.finds import finds_at
from games.engine import DECK, Move, Queen, Rules, deal, view_of
from games.engine.cards import read_cards
from games.engine.rules import OPTIONS
from games.replays.presenters import coach

from .claims import NAMES, PRAISE, Case, fault_in, moves_of


def rivals_of(played, state, random):
    """One other move, and one picked by action first, so that Potions don't crowd out the rest."""
    others = [move for move in moves_of(state) if move != played]
    if not others:
        return []
    action = random.choice(sorted({move.action for move in others}))
    alike = [move for move in others if move.action is action]
    return list(dict.fromkeys([random.choice(others), random.choice(alike)]))


def said_in(seed):
    random = Random(seed)
    rules = Rules(**{name: random.choice((values[0], *values)) for name, values in OPTIONS.items()})
    levels = random.choices(("easy", "baseline"), k=2 + seed % 4)
    record, _ = play_game(levels, rules, random)
    events = []
    for state, event, _ in record.steps():
        view = view_of(state, event.seat)
        for other in rivals_of(event.move, state, random):
            for played, better in (event.move, other), (other, event.move):
                if sentence := coach.reason(view, played, better, NAMES[: len(levels)]):
                    yield sentence, Case(state, events, played, better)
        for find in finds_at(view, event.move):
            if find.was_made:
                yield coach.praise(view, find), Case(state, events, event.move)
        events = [*events, event]


def check_games(count):
    """The sentences that were said, and a line for each kind of fault, with its first example."""
    said, faults = set(), defaultdict(list)
    for seed in range(count):
        for sentence, case in said_in(seed):
            said.add(sentence)
            if fault := fault_in(sentence, case):
                where = f"seed {seed}, move {len(case.events) + 1}"
                faults[fault].append(f"{where}, {case.played} / {case.better}: {sentence}")
    return said, "\n".join(f"{len(cases)} × {kind} ({cases[0]})" for kind, cases in faults.items())


def was_said(template, said):
    pattern = re.compile(re.escape(str(template % defaultdict(int, count=0))).replace("0", "[^.]+"))
    return any(map(pattern.fullmatch, said))


@pytest.fixture(scope="module")
def thousand_games():
    return check_games(1000)


def test_every_claim_holds_in_a_few_games():
    said, faults = check_games(25)
    assert said
    assert not faults, faults


@pytest.mark.slow
def test_every_claim_holds_in_a_thousand_games(thousand_games):
    _, faults = thousand_games
    assert not faults, faults


@pytest.mark.slow
def test_a_thousand_games_meet_nearly_every_sentence(thousand_games):
    said, _ = thousand_games
    unmet = [
        key
        for key, sentence in coach.REASONS.items()
        for templates in [sentence.values() if isinstance(sentence, dict) else [sentence]]
        if not any(was_said(template, said) for template in templates)
    ]
    assert len(unmet) <= 2, unmet
    assert all(any(map(pattern.fullmatch, said)) for pattern, _, _ in PRAISE)


@pytest.mark.parametrize(
    ("sentence", "played", "better", "fault"),
    [
        ("You held 2 + 3 = 5, which swaps 3 cards at once.", "discard 2", "discard 2 3 5", None),
        ("You held 2 + 3 = 5, which swaps 4 cards at once.", "discard 2", "discard 2 3 5", "false"),
        ("You held 2 × 3 = 5, which swaps 3 cards at once.", "discard 2", "discard 2 3 5", "false"),
        ("You held 2 + 3 = 5, which swaps 3 cards at once.", "discard 2 3 5", "discard 2", "apart"),
        ("Waking bed 1 was a certain win.", "discard 2", "king 1", "false"),
        ("That threw away your King.", "discard jester", "king 1", "false"),
        ("Everyone had seen Bo get a Dragon.", "discard 2", "king 1", "false"),
        ("Bed 1 held the Rose Queen, who wakes a friend.", "king 2", "king 1", "nobody could know"),
        ("The Rose Queen, who wakes a friend, could have been in bed 1.", "king 2", "king 1", "apart"),
        ("With 6 of the ten numbers, a Jester’s count lands on someone else.", "jester", "king 1", "false"),
        ("No other discard swapped more than these 1 cards.", "discard 2", None, "false"),
        ("It won whatever was hidden, and not every move did.", "king 1", None, "false"),
        ("Kings are nice.", "discard 2", "king 1", "no pattern"),
    ],
)  # fmt: skip
def test_the_checker_rejects_what_is_wrong(sentence, played, better, fault):
    hand, rest = read_cards("2 3 5 king jester"), list(DECK)
    for card in hand:
        rest.remove(card)
    state = deal(rules=Rules(), players=2, queens=tuple(Queen)[:12], deck=(*hand, *rest))
    found = fault_in(sentence, Case(state, [], Move.parse(played), better and Move.parse(better)))
    assert fault in (found or "") if fault else found is None


@pytest.mark.slow
def test_nine_clear_mistakes_in_ten_get_a_specific_reason():
    """`make bench-bots` measures it on 1,000 games."""
    found = [contrast(*mistake) for seed in range(60) for mistake in mistakes(seed)]
    assert len(found) > 100 and sum(map(bool, found)) >= 0.9 * len(found)
