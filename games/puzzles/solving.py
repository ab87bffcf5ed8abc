"""One try at a puzzle. The same try again changes nothing."""

from django.utils.translation import gettext as _

from games.engine import GameError, Move
from games.engine.referee import check
from games.play.presenters.words import explain
from games.play.refusals import Invalid, Refused

from .finding import Puzzle
from .progress import Attempt


def try_move(puzzle: Puzzle, attempt: Attempt, *, ply: str, notation: str) -> None:
    if is_solved(puzzle, attempt):
        return
    if ply.strip() not in ("", str(len(puzzle.record.moves))):
        raise Refused("stale_puzzle", _("That was meant for another puzzle. Here is this one."))
    try:
        move = Move.parse(notation)
        check(puzzle.record.replay()[0], move)
    except GameError as error:
        raise Invalid("bad_move", explain(error)) from error
    if move in puzzle.answers:
        attempt.solution = str(move)
    else:
        attempt.wrong = [*(other for other in attempt.wrong if other != str(move)), str(move)]


def is_solved(puzzle: Puzzle, attempt: Attempt) -> bool:
    return attempt.solution in map(str, puzzle.answers)
