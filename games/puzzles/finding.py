"""Plays simulated games until one holds a puzzle. Puzzle n depends only on the seed and n."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import count
from random import Random
from typing import Any, NamedTuple

from games.bots.arena import play_game
from games.engine import GUIDE, Event, Move, Record, Rules, View, view_of

from . import answers

Solver = Callable[[View, Sequence[Event], Random], list[Move]]
KINDS: dict[str, Solver] = {
    "discard": lambda view, history, random: answers.longest_discards(view),
    "win": lambda view, history, random: answers.certain_wins(view),
    "best": answers.best_moves,
}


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
