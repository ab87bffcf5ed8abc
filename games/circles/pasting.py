"""Reads children's names out of whatever was copied from a spreadsheet or a message."""

import csv
import re
import unicodedata
from collections.abc import Iterator

Row = list[str]

_WHOLE = r"((full|student|pupil|child|nick)('?s)? ?)?names?|students?|pupils?|child(ren)?|kids"
_WHOLE += r"|(학생 ?)?(성명|명단)|학생 ?(명|이름)?"
_GIVEN = r"(first|given) ?names?|first|forename|이름"
_FAMILY = r"(last|family) ?names?|last|surname|성"
_OTHER = r"no|nr|number|id|class|group|grade|year|age|gender|sex|e-?mail|notes?|dob|birthday"
_OTHER += r"|번호|순번|연번|학번|학년|반|성별|비고|생년월일|이메일"
_NUMBERING = re.compile(r"^(?:\s*(?:[(#]?\d+\s*(?:[.):-]|번|\s)|[①-⑳]|[-–—*•·▪]+))+\s*")
_BETWEEN_NAMES = re.compile(r"\s+(?:and|&)\s+|\s+\d+[.)]\s*(?=\D)|\s+/\s+")
_KOREAN_NAMES = re.compile(r"[가-힣]{3}(?: [가-힣]{2,4})+")
_LABEL = re.compile(r"^[^,\t:：]*[:：](?!\d)")


def read_names(text: str) -> list[str]:
    """In their order, repeats included."""
    text = re.sub("[\ufeff\u200b\0]", "", unicodedata.normalize("NFC", text))
    lines = [line for line in text.splitlines() if line.strip()]
    is_sheet = any("\t" in line.strip() for line in lines)
    if not is_sheet:
        lines = [
            _LABEL.sub("", _NUMBERING.sub("", line)) if ":" in line else line for line in lines
        ]
    rows = [row for line in lines if any(row := _cells(line, is_sheet))]
    for number, row in enumerate(rows[:3]):  # a title may stand above the header
        if len(row) > 1 and (columns := _name_columns(row)):
            return [name for row in rows[number + 1 :] for name in _of_a_row(row, columns)]
    rows = [[_name_in(cell) for cell in row] for row in rows]
    pairs = [row for row in rows if any(row)]
    if not is_sheet and len(pairs) > 1 and all(len(row) == 2 and all(row) for row in pairs):
        is_turned = ", " in lines[-1]  # as in "Ash, Ann"; a spreadsheet's file has no space
        return [_joined(row, [1, 0] if is_turned else [0, 1]) for row in pairs]
    if is_sheet and len(rows) > 1:
        columns = _telling_columns(rows)
        return [name for row in rows for name in _of_a_row(row, columns)]
    return [name for row in rows for cell in row for name in _names_in(cell)]


def _cells(line: str, is_sheet: bool) -> Row:
    line = line if is_sheet else re.sub("[;，、；]", ",", line)
    cells = next(csv.reader([line], delimiter="\t" if is_sheet else ",", skipinitialspace=True), [])
    return [" ".join(cell.split()) for cell in cells]


def _is(kind: str, cell: str) -> bool:
    return bool(re.fullmatch(kind, cell.replace("_", " ").strip(" .:"), re.IGNORECASE))


def _name_columns(header: Row) -> list[int]:
    whole, given, family = (
        [n for n, cell in enumerate(header) if _is(kind, cell)][:1]
        for kind in (_WHOLE, _GIVEN, _FAMILY)
    )
    return (given or whole) + family if given or family else whole


def _telling_columns(rows: list[Row]) -> list[int]:
    """With no header: all but those that hold a class, a letter for the sex, or no words."""
    columns = []
    for n in range(max(map(len, rows))):
        values = {row[n] for row in rows if row[n:] and row[n]}
        is_a_class = len(values) == 1 and len(rows) > 2
        if not (is_a_class or all(_is(r"[mfbg남여]|\d\w{1,2}", value) for value in values)):
            columns.append(n)
    return columns or [0]


def _of_a_row(row: Row, columns: list[int]) -> list[str]:
    """A line that was typed under a table has no columns, and is not lost for that."""
    name = _joined(row, columns)
    return [name] if name else read_names(row[0]) if len(row) == 1 else []


def _joined(row: Row, columns: list[int]) -> str:
    parts = [name for n in columns if row[n:] and (name := _name_in(row[n]))]
    if len(parts) == 2 and re.fullmatch("[가-힣]+", "".join(parts)):
        return "".join(sorted(parts, key=len))  # the family name first
    return " ".join(parts)


def _name_in(cell: str) -> str:
    name = _NUMBERING.sub("", cell).strip()
    is_a_heading = _is(f"{_WHOLE}|{_GIVEN}|{_FAMILY}|{_OTHER}", name)
    return "" if is_a_heading or "@" in name or not any(map(str.isalpha, name)) else name


def _names_in(cell: str) -> Iterator[str]:
    for name in _BETWEEN_NAMES.split(f" {cell}"):
        if name := name.strip():
            yield from name.split() if _KOREAN_NAMES.fullmatch(name) else [name]
