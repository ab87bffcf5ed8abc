"""Which rows and columns of a paste hold the children. It goes by the header, or by most of the
lines, so that one odd line changes no other."""

from collections import Counter
from collections.abc import Callable
from itertools import groupby
from typing import NamedTuple

from .grid import Reading, Row, Ticks, folded, rows_of
from .words import Heading, heading_of, is_a_name


class Guess(NamedTuple):
    rows: list[Row]
    ticks: Ticks
    is_sure: bool = True  # if not, `ticks` wait for the teacher to choose their reading


def guess(text: str) -> Guess:
    rows, ticks, is_sure = _guess(rows_of(text))
    sure = frozenset(n for n in ticks.rows if not rows[n].is_from_a_message)
    return Guess(rows, ticks._replace(rows=sure), is_sure)


def _guess(rows: list[Row]) -> Guess:
    for number, row in enumerate(rows):
        if len(row.cells) > 1 and (found := _by_header(row.cells)):
            return _table(rows, number + 1, *found)
    named = [n for n, row in enumerate(rows) if any(map(is_a_name, row.cells))]
    wide = [n for n in named if len(rows[n].cells) > 1]
    widths = Counter(len(rows[n].cells) for n in wide)
    has_tabs = sum(rows[n].has_tabs for n in wide) > 1
    if wide and 2 * len(wide) >= len(named) and (has_tabs or max(widths.values()) > 1):
        return _by_columns(rows, wide)
    return _list(rows)


def _by_header(cells: list[str]) -> tuple[list[int], Reading] | None:
    """A heading that comes twice is a second block. A preferred name is often left empty."""
    columns: dict[Heading, list[int]] = {}
    for heading in Heading:
        spellings = [cell for cell in cells if heading_of(cell) is heading]
        best = min(spellings, key=lambda cell: "prefer" in cell.lower(), default=None)
        columns[heading] = [n for n, cell in enumerate(cells) if cell == best]
    given, family = columns[Heading.GIVEN] or columns[Heading.WHOLE], columns[Heading.FAMILY]
    if not given:
        return None
    if len(family) != len(given):
        return given, Reading.EACH
    is_turned = family[0] < given[0] and cells[family[0]] != "성"
    return given + family, Reading.TURNED if is_turned else Reading.JOINED


def _by_columns(rows: list[Row], body: list[int]) -> Guess:
    """Names are words that differ from row to row. Numbers, marks and a class's name are not."""
    width = max(len(rows[n].cells) for n in body)
    filled: dict[int, list[str]] = {}
    for n in body:
        for column, cell in enumerate(rows[n].cells):
            filled.setdefault(column, []).extend([cell] * bool(cell))
    numbers = {
        c for c, cells in filled.items() if _mostly(cells, lambda cell: cell.rstrip(".").isdigit())
    }
    full = {
        c: cells for c, cells in filled.items() if len(cells) > 1 and 2 * len(cells) >= len(body)
    }
    for column in range(1, width):  # a second block may be much shorter than the first
        goes_on = column in numbers and 0 in numbers and filled[column][0] not in filled[0]
        is_its_half = column - 1 in full and len(filled[column]) == len(filled[column - 1])
        if filled[column] and (goes_on or is_its_half or not filled[column - 1]):
            full[column] = filled[column]
    names = [
        c
        for c in sorted(full)
        if _mostly(full[c], is_a_name) and 2 * len(set(full[c])) > len(full[c])
    ]
    runs = [list(run) for is_name, run in groupby(range(width), set(names).__contains__) if is_name]
    if not runs:
        return Guess(list(map(folded, rows)), Ticks())
    are_blocks = all(run[0] - 1 in numbers or not filled[run[0] - 1] for run in runs[1:])
    sizes, has_more = {len(run) for run in runs}, len(full) > len(names)
    are_whole = all(_mostly(full[c], lambda cell: " " in cell) for c in names)
    if are_blocks and sizes == {1}:
        return _table(rows, body[0], names, Reading.EACH)
    if are_blocks and sizes == {2} and has_more and not are_whole:
        return _table(rows, body[0], names, Reading.JOINED)
    # Such as "Ann, Ben" above "Cal, Dee", which no rule tells from "Reed, Tamsin".
    columns = names if are_blocks else runs[0]
    columns = columns if has_more else list(range(width))
    return _table(rows, body[0], columns, Reading.EACH)._replace(is_sure=False)


def _table(rows: list[Row], start: int, columns: list[int], reading: Reading) -> Guess:
    rows = list(map(folded, rows))
    named = [row for row in rows if len(row.cells) > 1 and any(map(is_a_name, row.cells))]
    has_tabs = 2 * sum(row.has_tabs for row in named) > len(named)

    def holds_a_child(row: Row) -> bool:
        if len(row.cells) == 1:  # in a spreadsheet, more likely a footer than a late arrival
            is_in_place = row.has_tabs or not has_tabs or " " not in row.cells[0]
            return is_in_place and is_a_name(row.cells[0])
        cells = [row.cells[n] for n in columns if n < len(row.cells) and row.cells[n]]
        is_another_sort = has_tabs and not row.has_tabs
        return not is_another_sort and _mostly(cells, is_a_name)

    ticked = frozenset(n for n in range(start, len(rows)) if holds_a_child(rows[n]))
    return Guess(rows, Ticks(ticked, frozenset(columns), reading))


def _list(lines: list[Row]) -> Guess:
    """Names one after another, each of which gets a row. But a lone "Reed, Tamsin" among single
    names may be one child or two, so it stays as it is, with no tick."""
    counts = [sum(map(is_a_name, line.cells)) for line in lines]
    is_running_text = max(counts, default=0) > 2 or sum(map(bool, counts)) == 1
    rows: list[Row] = []
    for line, count in zip(lines, counts, strict=True):
        cells = list(filter(None, line.cells))
        if count == len(line.cells) == 2 and not is_running_text:
            rows.append(line)
        elif 2 * count > len(cells) or (count == 1 and len(cells) == 2 and cells[0][0].isdigit()):
            rows += [line._replace(cells=[cell]) for cell in cells]
        else:
            rows.append(folded(line))
    ticked = [n for n, row in enumerate(rows) if len(row.cells) == 1 and is_a_name(row.cells[0])]
    width = max((len(row.cells) for row in rows), default=0)
    return Guess(rows, Ticks(frozenset(ticked), frozenset(range(width))))


def _mostly(cells: list[str], holds: Callable[[str], bool]) -> bool:
    return 2 * sum(map(holds, cells)) > len(cells)
