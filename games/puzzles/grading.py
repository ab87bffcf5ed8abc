"""How hard a puzzle is, from 1, by what the solver has to notice."""

from random import Random

from games.bots import baseline
from games.engine import Action, Phase
from games.engine.legal import numbers_in

from .finding import Puzzle

TOP_GRADE = {"discard": 4, "win": 3, "best": 3}


def grade(puzzle: Puzzle) -> int:
    """0 is too slight to ask: block or not, or a pick that cannot go wrong."""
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
