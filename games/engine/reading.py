"""Finds the records in a file, holding a few megabytes at most. `json` reads each of them."""

import io
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from .errors import BadRecord, Oversized, gettext_noop
from .parsing import DECODER, not_json, record_from, too_deep
from .record import Record

MAX_RECORD_BYTES = 1_000_000
_WINDOW = 3_200_000  # room for an account's download, which holds many records
# Between records: an array's marks, a joined file's byte-order mark, or a chat's code fence.
# It is repeated by a loop, since Debian 12's Python misreads `*+` round a lookahead.
_GAP = re.compile(r"[\s\ufeff,\]]+|\[(?=\s*\{)|```.*")


def read_records(file: io.BufferedReader) -> Iterator[Record | BadRecord]:
    """One result for each record: on a line of its own, spread over many, or in a JSON array."""
    text = _Text(file)
    while text.skip_gap():
        try:
            data = text.take_value()
        except BadRecord as error:
            yield error  # before skipping, so that a reader who stops here pays nothing more
            text.skip_broken_value()
            continue
        for one in data["finished_games"] if _is_an_account(data) else [data]:
            try:
                yield record_from(one)
            except BadRecord as error:
                yield error


def load_records(path: str | Path) -> Iterator[Record]:
    """The records in a file, one at a time. Raises BadRecord at the first that is none."""
    with Path(path).open("rb") as file:
        for found in read_records(file):
            if isinstance(found, BadRecord):
                raise found
            yield found


def read_bytes(data: bytes) -> Iterator[Record | BadRecord]:
    return read_records(io.BufferedReader(io.BytesIO(data)))


class _Text:
    """The part of a file that has been read, with a cursor `at` in it."""

    def __init__(self, file: io.BufferedReader) -> None:
        self._file = io.TextIOWrapper(file, json.detect_encoding(file.peek(4)[:4]), "replace")
        self.chars, self.at = "", 0
        self._line, self._column = 1, 0  # of the first character held

    def skip_gap(self) -> bool:
        """False at the file's end. It reads by lines, so that a pipe gets each answer at once."""
        while True:
            while gap := _GAP.match(self.chars, self.at):
                self.at = gap.end()
            if self.at < len(self.chars):
                return True
            if not self._add(self._file.readline(_WINDOW)):
                return False

    def take_value(self) -> Any:
        try:
            data, end = DECODER.raw_decode(self.chars, self.at)
        except RecursionError:
            raise too_deep() from None
        except json.JSONDecodeError as error:
            if self._read_ahead() and self.skip_gap():
                return self.take_value()
            found = self._next_value().search(self.chars, self.at)
            end = found.start() if found else len(self.chars)
            _require_text(self.chars[self.at : end], MAX_RECORD_BYTES)
            raise not_json(*self._place(min(error.pos, end))) from None
        _require_text(
            self.chars[self.at : end], _WINDOW if _is_an_account(data) else MAX_RECORD_BYTES
        )
        self.at = end
        return data

    def skip_broken_value(self) -> None:
        next_value = self._next_value()
        while not (found := next_value.search(self.chars, self.at)):
            self.at = max(self.at, len(self.chars) - 100)
            if not self._add(self._file.read(_WINDOW)):
                break
        self.at = found.end() if found else len(self.chars)

    def _read_ahead(self) -> bool:
        more = self._file.read(_WINDOW) if len(self.chars) - self.at < _WINDOW else ""
        return bool(more) and self._add(more)

    def _next_value(self) -> re.Pattern[str]:
        """Only the layout tells where a broken one ends: at a line that cannot be part of it."""
        if self.chars[self.at] not in "{[":
            return re.compile("\n")
        indent = min(80, self._place(self.at)[1] - 1)
        return re.compile(rf'\n[^\S\n]{{0,{indent}}}(?=[^\s"\[\]}}\d])')

    def _place(self, at: int) -> tuple[int, int]:
        lines = self.chars.count("\n", 0, at)
        column = at - self.chars.rfind("\n", 0, at)
        return self._line + lines, column + (0 if lines else self._column)

    def _add(self, more: str) -> bool:
        """Forgets what lies before the cursor. Web pages indent with no-break spaces."""
        self._line, column = self._place(self.at)
        self._column = column - 1
        self.chars, self.at = self.chars[self.at :] + more.replace("\xa0", " "), 0
        return bool(more)


def _is_an_account(data: Any) -> bool:
    return isinstance(data, dict) and isinstance(data.get("finished_games"), list)


def _require_text(found: str, most_bytes: int) -> None:
    if len(found.encode(errors="replace")) - found.count("\n") > most_bytes:
        raise Oversized(gettext_noop("A record can be at most 1 MB."))
    if "\ufffd" in found:
        raise BadRecord(gettext_noop("This is not UTF-8 or UTF-16 text. Save it as UTF-8."))
