"""`python -m games.puzzles.stocking` finds the puzzles on the shelves again, in about a quarter of an hour."""

from collections.abc import Iterator
from itertools import islice
from random import Random

from games.engine import GUIDE, Rules
from games.engine.legal import is_sum

from . import answers, finding, shelves
from .finding import TOP_GRADE, Puzzle, grade

DAYS = 1095
ON_A_SHELF = 200
SORTS = {  # by the start of a shelf's name
    "discard": ("discard", GUIDE),
    "product": ("discard", Rules(equations="products")),
    "win": ("win", GUIDE),
    "best": ("best", GUIDE),
}


def stock() -> None:
    shelves.FOLDER.mkdir(exist_ok=True)
    for sort, (kind, _rules) in SORTS.items():
        grades: dict[int, list[Puzzle]] = {n + 1: [] for n in range(TOP_GRADE[kind])}
        for found, puzzle in _graded(sort, "practice"):
            if len(grades[found]) < ON_A_SHELF:
                grades[found].append(_with_chances(puzzle))
            if all(len(shelf) == ON_A_SHELF for shelf in grades.values()):
                break
        for number, shelf in grades.items():
            shelves.put_up(f"{sort}-{number}", shelf)
    kinds = [(p for found, p in _graded(kind, "daily") if found > 1) for kind in finding.KINDS]
    in_turn = (puzzle for three in zip(*kinds, strict=True) for puzzle in three)
    shelves.put_up(shelves.DAILY, map(_with_chances, islice(in_turn, DAYS)))


def _graded(sort: str, purpose: str) -> Iterator[tuple[int, Puzzle]]:
    kind, rules = SORTS[sort]
    random = Random(f"{purpose}:{sort}")
    while True:
        puzzle = finding.find(kind, random, rules)
        needs_no_product = sort == "product" and any(is_sum(m.cards) for m in puzzle.answers)
        if not needs_no_product and (found := grade(puzzle)):
            yield found, puzzle


def _with_chances(puzzle: Puzzle) -> Puzzle:
    if puzzle.kind != "best":
        return puzzle
    return puzzle._replace(chances=answers.chances(*puzzle.sight(), Random(0)))


if __name__ == "__main__":
    stock()
