"""The puzzles that come with the site, so that no page waits for a search.

`make puzzles` stocks them. Each shelf is a file with one puzzle a line.
"""

import gzip
import json
from collections.abc import Iterable
from datetime import date
from functools import cache
from pathlib import Path

from games.engine import Move
from games.engine.parsing import parse_record

from .finding import Puzzle

FOLDER = Path(__file__).parent / "stock"
DAILY = "daily"


def of_the_day(day: date) -> Puzzle:
    return taken_from(DAILY, day.toordinal())


def taken_from(shelf: str, number: int) -> Puzzle:
    """The puzzle at this number, starting again after the last."""
    lines = _lines(shelf)
    data = json.loads(lines[number % len(lines)])
    record, answers = parse_record(json.dumps(data["record"])), map(Move.parse, data["answers"])
    return Puzzle(data["kind"], record, list(answers), data["chances"])


def size_of(shelf: str) -> int:
    return len(_lines(shelf))


def put_up(shelf: str, puzzles: Iterable[Puzzle]) -> None:
    lines = (json.dumps(puzzle.to_json() | {"chances": puzzle.chances}) for puzzle in puzzles)
    _file(shelf).write_bytes(gzip.compress("\n".join(lines).encode(), mtime=0))


@cache
def _lines(shelf: str) -> list[bytes]:
    return gzip.decompress(_file(shelf).read_bytes()).splitlines()


def _file(shelf: str) -> Path:
    return FOLDER / f"{shelf}.jsonl.gz"
