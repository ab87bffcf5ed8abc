"""How far someone has come: their tries at each puzzle, and their runs of practice."""

import secrets
from dataclasses import asdict, dataclass, field
from datetime import date
from typing import Any

from django.utils.translation import gettext as _

from games.engine import GameError, Move
from games.engine.referee import check
from games.play.presenters.words import explain
from games.play.refusals import Invalid, Refused

from . import shelves
from .finding import TOP_GRADE, Puzzle

KEPT = 14  # attempts at daily puzzles, and as many at others
SOLVES_A_LEVEL = 3
TOP_LEVEL = max(TOP_GRADE.values())
# The shelves that each kind of practice takes from, in turn.
PRACTICE = {"practice": ("discard", "win", "best"), "sums": ("discard",), "products": ("product",)}
_DAY = "day:"


@dataclass
class Attempt:
    wrong: list[str] = field(default_factory=list)
    is_hinted: bool = False
    solution: str = ""

    @property
    def merit(self) -> tuple[bool, bool, int]:
        return bool(self.solution), not self.is_hinted, -len(self.wrong)


@dataclass
class Run:
    number: int = 0  # how many puzzles were solved or skipped
    score: int = 0
    start: int = 0  # on each shelf; a visitor's is drawn after their first puzzle
    taken: dict[str, int] = field(default_factory=dict)

    @property
    def level(self) -> int:
        return 1 + self.score // SOLVES_A_LEVEL

    def place(self, practice: str) -> tuple[str, int]:
        """The shelf and number of its puzzle. At the top, the two hardest shelves take turns."""
        sorts = PRACTICE[practice]
        rounds, turn = divmod(self.number, len(sorts))
        top = TOP_GRADE.get(sorts[turn], TOP_LEVEL)
        grade = top - rounds % 2 if self.level == TOP_LEVEL else min(self.level, top)
        shelf = f"{sorts[turn]}-{grade}"
        size = shelves.size_of(shelf)
        apart = size // 2 * (practice == "sums")  # which shares its shelves with "practice"
        return shelf, (self.start + apart + self.taken.get(shelf, 0)) % size

    def score_after(self, attempt: Attempt) -> int:
        """A right first try makes it harder, and a hint easier."""
        step = -1 if attempt.is_hinted else not attempt.wrong
        return max(0, min(self.score + step, SOLVES_A_LEVEL * TOP_LEVEL - 1))

    def go_on(self, practice: str, attempt: Attempt) -> None:
        shelf, _number = self.place(practice)
        self.taken[shelf] = self.taken.get(shelf, 0) + 1
        self.start = self.start or 1 + secrets.randbelow(10_000)
        self.score, self.number = self.score_after(attempt), self.number + 1


@dataclass
class Progress:
    attempts: dict[str, Attempt] = field(default_factory=dict)  # by puzzle, the oldest first
    runs: dict[str, Run] = field(default_factory=dict)

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Progress":
        attempts = {key: Attempt(**attempt) for key, attempt in data.get("attempts", ())}
        return cls(attempts, {name: Run(**run) for name, run in data.get("runs", {}).items()})

    def to_json(self) -> dict[str, Any]:
        days = sorted(key for key in self.attempts if key.startswith(_DAY))
        others = [key for key in self.attempts if key not in days]
        kept = [(key, asdict(self.attempts[key])) for key in days[-KEPT:] + others[-KEPT:]]
        return {"attempts": kept, "runs": {name: asdict(run) for name, run in self.runs.items()}}

    def at(self, key: str) -> Attempt:
        return self.attempts.get(key) or Attempt()

    def run(self, practice: str) -> Run:
        return self.runs.setdefault(practice, Run())

    def add(self, other: "Progress") -> None:
        """The better solution stays, and the run at the higher level."""
        for key, attempt in other.attempts.items():
            if not self.at(key).solution or attempt.merit > self.at(key).merit:
                self.attempts[key] = attempt
        for practice, run in other.runs.items():
            own = self.run(practice)
            if (run.score, run.number) > (own.score, own.number):
                self.runs[practice] = run


def day_key(day: date) -> str:
    return f"{_DAY}{day}"


def try_move(puzzle: Puzzle, attempt: Attempt, *, ply: str, notation: str) -> None:
    """The same try again changes nothing."""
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
