"""Plays simulated games until one holds a puzzle, and grades it.

Puzzle n depends only on the seed and n.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import count
from random import Random
from typing import Any, NamedTuple

from games.bots import baseline
from games.bots.arena import play_game
from games.engine import GUIDE, Action, Event, Move, Phase, Record, Rules, View, view_of
from games.engine.legal import numbers_in

from . import answers

Solver = Callable[[View, Sequence[Event], Random], list[Move]]
KINDS: dict[str, Solver] = {
    "discard": lambda view, history, random: answers.longest_discards(view),
    "win": lambda view, history, random: answers.certain_wins(view),
    "best": answers.best_moves,
}
TOP_GRADE = {"discard": 4, "win": 3, "best": 3}


class Puzzle(NamedTuple):
    kind: str
    record: Record  # it stops where the solver is to move
    answers: list[Move]
    chances: Mapping[str, int] = {}  # of each move, in a `best` puzzle that a page shows

    def sight(self) -> tuple[View, list[Event]]:
        """All that the solver knows."""
        state, history = self.record.replay()
        return view_of(state, state.to_move), history

    def to_json(self) -> dict[str, Any]:
        right = sorted(map(str, self.answers))
        return {"kind": self.kind, "record": self.record.to_json(), "answers": right}


def numbered(seed: int, number: int) -> Puzzle:
    """The puzzle with this number. The kinds of puzzle take turns."""
    return find(list(KINDS)[number % len(KINDS)], Random(f"puzzle:{seed}:{number}"))


def find(kind: str, random: Random, rules: Rules = GUIDE) -> Puzzle:
    found = (_in_a_new_game(kind, random, rules) for _game in count())
    return next(filter(None, found))


def _in_a_new_game(kind: str, random: Random, rules: Rules) -> Puzzle | None:
    """Only before a reshuffle: after one, the table no longer shows all that can be known."""
    names = random.choices(("easy", "baseline"), k=random.randint(2, 4))
    record, _winners = play_game(names, rules, random)
    steps = []
    for step in record.steps():
        steps.append(step)
        if len(step.after.draw_pile) > len(step.before.draw_pile):
            break
    history = [step.event for step in steps]
    for ply in random.sample(range(len(steps)), len(steps)):
        view = view_of(steps[ply].before, history[ply].seat)
        if right := KINDS[kind](view, history[:ply], random):
            return Puzzle(kind, replace(record, moves=record.moves[:ply], reshuffles=[]), right)
    return None


def grade(puzzle: Puzzle) -> int:
    """How hard it is, from 1, by what the solver has to notice. 0 is too slight to ask: block or
    not, or a pick that cannot go wrong."""
    view, history = puzzle.sight()
    actions = {move.action for move in puzzle.answers}
    if view.phase is Phase.DEFEND:
        return 0
    if puzzle.kind == "discard":
        length = len(puzzle.answers[0].cards)
        return 1 if len(numbers_in(view.hand)) == 3 else length - 1
    if puzzle.kind == "win":
        if actions == {Action.KNIGHT}:  # the Dragons must be counted
            return 3
        return 1 if len(puzzle.answers) >= len(view.full_beds) else 2
    if baseline.choose(view, history, Random(0)) not in puzzle.answers:
        return 3
    return 1 if Action.KING in actions else 2
