import contextlib
import json
from collections import Counter
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest
from django.core.management import call_command

from games.engine import Action, Card, IllegalMove, Move, legal_moves, view_of
from games.engine.parsing import parse_record
from games.puzzles import answers, finding
from tests.positions import after, position, with_other_secrets


def worlds(state, seat):
    """Each unseen queen in each unseen bed, and a Dragon in every hand that could hold one."""
    unseen = [bed for bed, queen in enumerate(state.asleep) if queen and not state.seen[bed]]
    others = [other for other in range(len(state.hands)) if other != seat]
    hidden = {o: Counter(state.hands[o]) - Counter(state.shown[o]) for o in others}
    is_loose = Card.DRAGON in state.draw_pile or any(
        cards[Card.DRAGON] for cards in hidden.values()
    )
    hands = [
        (*hand, Card.DRAGON) if is_loose and n != seat else hand
        for n, hand in enumerate(state.hands)
    ]
    for turn in range(max(1, len(unseen))):
        asleep = list(state.asleep)
        for bed, source in zip(unseen, unseen[turn:] + unseen[:turn], strict=True):
            asleep[bed] = state.asleep[source]
        yield replace(state, asleep=tuple(asleep), hands=tuple(hands))


def wins_at_once(state, move):
    seat, then = state.to_move, after(state, str(move))
    answered = legal_moves(view_of(then, then.to_move)) if then.attack else []
    return all(end.winners == (seat,) for end in [after(then, str(m)) for m in answered] or [then])


@pytest.mark.parametrize("seed", range(3))
def test_win_puzzles_agree_with_brute_force_over_what_is_hidden(seed):
    random = Random(seed)
    for _ in range(20):
        puzzle = finding.find("win", random)
        state = puzzle.record.replay()[0]
        legal = legal_moves(view_of(state, state.to_move))
        possible = list(worlds(state, state.to_move))
        assert puzzle.answers == [m for m in legal if all(wins_at_once(w, m) for w in possible)]
        assert 0 < len(puzzle.answers) < len(legal)


def test_discard_puzzles_agree_with_trying_every_set_of_cards():
    random = Random(0)
    for _ in range(40):
        puzzle = finding.find("discard", random)
        state, accepted = puzzle.record.replay()[0], set()
        for cards in (c for n in range(1, 6) for c in combinations(state.hands[state.to_move], n)):
            with contextlib.suppress(IllegalMove):
                after(state, str(move := Move(Action.DISCARD, cards)))
                accepted.add(move)
        most = max(len(move.cards) for move in accepted)
        assert most >= 3 and set(puzzle.answers) == {m for m in accepted if len(m.cards) == most}


@pytest.mark.parametrize(
    ("discards", "right"), [("dragon dragon", ["knight pancake"]), ("dragon", [])]
)
def test_a_knight_wins_for_certain_only_once_every_dragon_is_accounted_for(discards, right):
    state = position("knight dragon", awake=["heart cat", "pancake"], discards=discards)
    assert list(map(str, answers.certain_wins(view_of(state, 0)))) == right


@pytest.mark.parametrize("kind", finding.KINDS)
def test_dealing_the_hidden_cards_again_changes_no_answer(kind):
    puzzle = finding.find(kind, Random(1))
    state, history = puzzle.record.replay()
    twin = with_other_secrets(state, state.to_move, Random(2))
    assert twin != state
    assert finding.KINDS[kind](view_of(twin, twin.to_move), history, Random(3)) == puzzle.answers


def test_the_command_prints_the_kinds_in_turn_and_the_same_for_a_seed(capsys):
    printed = []
    for seed, count in ((7, 4), (7, 2), (8, 1)):
        call_command("puzzles", count=count, seed=seed)
        printed.append([json.loads(line) for line in capsys.readouterr().out.splitlines()])
    four, two, other = printed
    assert [puzzle["kind"] for puzzle in four] == ["discard", "win", "best", "discard"]
    assert four[:2] == two and four[:1] != other
    for puzzle in four:
        state = parse_record(json.dumps(puzzle["record"])).replay()[0]
        assert set(puzzle["answers"]) < set(map(str, legal_moves(view_of(state, state.to_move))))
