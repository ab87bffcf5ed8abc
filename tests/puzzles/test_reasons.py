"""What is said of each move of every stocked `best` puzzle is true."""

import re
from dataclasses import replace
from functools import cache

import pytest

from games.bots.certainty import cannot_fail
from games.engine import Card, Move, Phase, Queen, legal_moves, view_of
from games.engine.state import owner_of
from games.play.presenters.people import cast
from games.puzzles import presenters, reasons, shelves
from tests.positions import after, position

SHELVES = ["best-1", "best-2", "best-3", "daily"]


@cache
def stocked(shelf):
    puzzles = (shelves.taken_from(shelf, number) for number in range(shelves.size_of(shelf)))
    return [(p, p.record.replay()[0], p.sight()[0]) for p in puzzles if p.kind == "best"]


def may_be_blocked(move, state):
    """From where the guards really are: unseen ones could be anywhere."""
    if not move.queen:
        return False
    guard, defender = Card.WAND if move.bed else Card.DRAGON, owner_of(state.awake, move.queen)
    others = [seat for seat in range(len(state.hands)) if seat != state.to_move]
    unseen = sum(state.hands[s].count(guard) - state.shown[s].count(guard) for s in others)
    return bool(unseen or guard in state.draw_pile + state.shown[defender])


def wins_however_they_sleep(move, state):
    """By the engine, with each unseen queen in turn in the bed that is picked."""
    seat = state.to_move
    if move.queen:
        return not may_be_blocked(move, state) and after(state, str(move), "allow").winners == (
            seat,
        )
    if not move.bed:
        return False
    unseen = [bed for bed, queen in enumerate(state.asleep) if queen and not state.seen[bed]]
    for other in unseen if move.bed - 1 in unseen else [move.bed - 1]:
        beds = list(state.asleep)
        beds[other], beds[move.bed - 1] = beds[move.bed - 1], beds[other]
        then = after(replace(state, asleep=tuple(beds)), str(move))
        picks = legal_moves(view_of(then, seat)) if then.phase is Phase.WAKE else []
        if then.winners != (seat,) and not any(wins_however_they_sleep(m, then) for m in picks):
            return False
    return True


@pytest.mark.parametrize("shelf", SHELVES)
def test_no_drawback_is_as_true_of_a_right_move(shelf):
    told = 0
    for puzzle, state, view in stocked(shelf):
        players = cast(presenters.with_bots(puzzle, None))
        for move in set(legal_moves(view)) - set(puzzle.answers):
            said = reasons.why_wrong(puzzle, move, view, players)
            if "only swaps" in said:
                told += 1
                assert not any(right.cards for right in puzzle.answers)
            if "may hold" in said:
                assert may_be_blocked(move, state)
                assert not any(may_be_blocked(right, state) for right in puzzle.answers)
    assert told


@pytest.mark.parametrize("shelf", SHELVES)
def test_a_certain_win_has_no_odds_and_other_odds_skip_no_move(shelf):
    for puzzle, state, view in stocked(shelf):
        players = cast(presenters.with_bots(puzzle, None))
        certain = [move for move in puzzle.answers if wins_however_they_sleep(move, state)]
        for move in legal_moves(view):
            if move not in puzzle.answers:
                said = reasons.why_wrong(puzzle, move, view, players)
                assert ("for certain" in said) == bool(certain) != ("in 100" in said)
                continue
            said = reasons.why_right(puzzle, move, view)
            assert ("in 100" in said) != (move in certain) and "about 100" not in said
            if found := re.search(r"next best (\d+)", said):
                rest = [wins for other, wins in puzzle.chances.items() if other != str(move)]
                assert int(found[1]) == max(rest)


@pytest.mark.parametrize(
    ("own", "other"), [("heart pancake", "moon sunflower"), ("moon sunflower", "heart pancake")]
)
def test_the_last_queen_wins_for_certain_only_for_whoever_is_then_ahead(own, other):
    awake = [own, other, "cat rose cake", "dog rainbow", "ladybug peacock"]
    rules = position().rules._replace(win_by="all_awake")
    view = view_of(position("king", "", "", "", "", awake=awake, rules=rules), 0)
    assert set(rules.queens).difference(*view.awake) == {Queen.STARFISH}
    assert cannot_fail(Move.parse("king 1"), view) == ("heart" in own)
