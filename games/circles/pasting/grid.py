"""Splits a paste into rows of cells, each line by itself, and joins ticked cells into names."""

import csv
import re
import unicodedata
from collections.abc import Iterator
from enum import StrEnum
from typing import Literal, NamedTuple

from .words import is_a_label, is_a_name, names_in_a_message, without_note

COLUMNS = 60  # the last one holds the rest of a wider line
_NUMBERING = re.compile(r"^(?:(?:[(#]?\d{1,4} ?(?:[.):-]|번| )|[①-⑳]|[-–—*•·▪]+) ?){1,3}(?=\D)")
_BETWEEN_NAMES = re.compile(r" (?:and|&|/) | \d+[.)번] ?(?=\D)|[、·]")
_KOREAN_NAMES = re.compile(r"[가-힣]{3}(?: [가-힣]{2,4})+")
_NAME_AND_DATE = re.compile(r"(\d* ?\D+?)((?: [MF남여])? \d+[/.-]\d+[/.-]\d+.*)")  # a line of a PDF
_SUFFIX = re.compile(r"(?:jr|sr|ii|iii|iv)\.?", re.IGNORECASE)


class Row(NamedTuple):
    cells: list[str]
    has_tabs: bool = False
    is_from_a_message: bool = False


class Reading(StrEnum):
    EACH = "each"  # every cell is a child
    JOINED = "joined"
    TURNED = "turned"  # joined from right to left


class Ticks(NamedTuple):
    rows: frozenset[int] = frozenset()
    columns: frozenset[int] = frozenset()
    reading: Reading = Reading.EACH


def rows_of(text: str) -> list[Row]:
    text = re.sub("[\ufeff\u200b\0]", "", unicodedata.normalize("NFC", text))
    return [row for line in text.splitlines() for row in _rows_in(line) if any(row.cells)]


def folded(row: Row) -> Row:
    kept, rest = row.cells[: COLUMNS - 1], row.cells[COLUMNS - 1 :]
    return row._replace(cells=[*kept, " ".join(rest)]) if rest else row


def names_in(rows: list[Row], ticks: Ticks) -> Iterator[tuple[int, str]]:
    """Each with its row. Four or more ticked columns are blocks side by side, of two each."""
    columns = sorted(ticks.columns)
    is_in_pairs = len(columns) % 2 == 0
    size = 1 if ticks.reading is Reading.EACH else 2 if is_in_pairs else len(columns)
    groups = [columns[start : start + size] for start in range(0, len(columns), size)]
    for number in sorted(ticks.rows):
        cells = rows[number].cells
        # A name that was typed under a table has no columns, and is not lost for that.
        for group in groups if len(cells) > 1 else [[0]]:
            parts = [_turned(without_note(cells[n])) for n in group if n < len(cells) and cells[n]]
            if parts:
                yield number, _joined(parts[::-1] if ticks.reading is Reading.TURNED else parts)


def _rows_in(line: str) -> Iterator[Row]:
    if "\t" in line.strip():
        yield Row(_cells(line, "\t"), has_tabs=True)
        return
    line = re.sub(r"[;；，|]| {3,}", ",", line.strip().strip("|"))
    if names := names_in_a_message(line):
        yield from (Row([cell], is_from_a_message=True) for cell in (line, *names))
        return
    if "," not in line and (parts := _NAME_AND_DATE.fullmatch(line)):
        line = ",".join([parts[1], *parts[2].split()])
    label, colon, rest = line.replace("：", ":").partition(":")
    if colon and rest.strip() and "," not in label and is_a_label(label):
        yield Row([label + colon])
        line = rest
    cells = [name for cell in _cells(line, ",") for name in _split(cell)]
    for n in range(len(cells) - 1, 0, -1):
        if _SUFFIX.fullmatch(cells[n]):  # Vale, Jr., Pim
            cells[n - 1 : n + 1] = [f"{cells[n - 1]} {cells[n]}"]
    yield Row(cells)


def _cells(line: str, delimiter: str) -> list[str]:
    is_quoted = line.count('"') % 2 == 0  # a stray one must not swallow the rest
    quoting: Literal[0, 3] = csv.QUOTE_MINIMAL if is_quoted else csv.QUOTE_NONE
    found = next(
        csv.reader([line], delimiter=delimiter, skipinitialspace=True, quoting=quoting), []
    )
    cells = [_unnumbered(" ".join(cell.split())) for cell in found]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _unnumbered(cell: str) -> str:
    rest = _NUMBERING.sub("", cell)
    return rest if any(map(str.isalpha, rest)) else cell


def _split(cell: str) -> list[str]:
    parts = [part.strip() for part in _BETWEEN_NAMES.split(f" {cell}") if part.strip()]
    names = [
        n for part in parts for n in (part.split() if _KOREAN_NAMES.fullmatch(part) else [part])
    ]
    return names if names and all(map(is_a_name, names)) else [cell]


def _turned(cell: str) -> str:
    """One cell that holds "Reed, Tamsin"."""
    family, comma, given = cell.rpartition(",")
    if not comma or _SUFFIX.fullmatch(given.strip()):
        return cell.replace(",", "")
    return _joined([given.strip(), family.replace(",", "").strip()])


def _joined(parts: list[str]) -> str:
    if len(parts) == 2 and re.fullmatch("[가-힣]+", "".join(parts)):
        return "".join(sorted(parts, key=lambda part: len(part) > 1))  # the family name first
    return " ".join(filter(None, parts))
