"""Finds the records in a file as people save them, holding at most one in memory."""

import codecs
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from .errors import BadRecord, gettext_noop
from .parsing import parse_record, too_deep
from .record import Record

MAX_RECORD_BYTES = 1_000_000
MAX_DEPTH = 32

_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*+"|["{}\[\]]')
_JSON_LINE = re.compile(r'\s*(?:[-\d"{}\[\],:]|true|false|null)')


def read_records(file: io.BufferedReader) -> Iterator[Record | BadRecord]:
    """One result for each record, whether it has a line of its own or is spread over many."""
    pending = _Pending()
    for line in _lines(file):
        if not line.strip() or line.startswith("```"):  # as when it is copied from a chat
            continue
        if pending.size and pending.is_cut_off_by(line):
            yield pending.result()
            pending = _Pending()
        pending.add(line)
        if pending.depth <= 0:
            yield pending.result()
            pending = _Pending()
    if pending.size:
        yield pending.result()


def read_bytes(data: bytes) -> Iterator[Record | BadRecord]:
    return read_records(io.BufferedReader(io.BytesIO(data)))


def too_big() -> BadRecord:
    return BadRecord(gettext_noop("A record can be at most 1 MB."))


@dataclass
class _Pending:
    """The lines of the record that is being read."""

    lines: list[str] = field(default_factory=list)
    size: int = 0
    depth: int = 0
    fault: BadRecord | None = None
    expects_value: bool = False

    def is_cut_off_by(self, line: str) -> bool:
        """Whether `line` starts something new, so that a broken record spoils only itself."""
        if line.lstrip().startswith("{"):
            return not self.expects_value or '"deck"' in line.lower()
        return len(self.lines) == 1 and len(self.lines[0]) > 80 and not _JSON_LINE.match(line)

    def add(self, line: str) -> None:
        first = not self.size
        self.size += len(line.rstrip("\n").encode())
        self.expects_value = line.rstrip().endswith((":", "[", ","))
        if self.size > MAX_RECORD_BYTES:
            self.fault = too_big()
            if first:
                return
        if not self.fault:
            self.lines.append(line)
        for token in _TOKEN.finditer(line):
            if token[0] == '"':  # a string never closed: brackets mean nothing from here on
                self.depth = 0 if first else self.depth
                break
            self.depth += (token[0] in "{[") - (token[0] in "}]")
            if self.depth > MAX_DEPTH:
                self.fault = self.fault or too_deep()
                if first:
                    self.depth = 0
                    break

    def result(self) -> Record | BadRecord:
        text = "".join(self.lines)
        if self.fault:
            return self.fault
        if "\ufffd" in text:
            return BadRecord(gettext_noop("This is not UTF-8 or UTF-16 text. Save it as UTF-8."))
        try:
            return parse_record(text.strip())
        except BadRecord as error:
            return error


def _lines(file: io.BufferedReader) -> Iterator[str]:
    text = io.TextIOWrapper(file, encoding=_encoding(file.peek(4)[:4]), errors="replace")
    while line := text.readline(MAX_RECORD_BYTES + 2):
        rest = line
        while rest and not rest.endswith("\n"):  # skip what is past the limit
            rest = text.readline(MAX_RECORD_BYTES)
        # Joined files keep their byte-order marks, and web pages indent with no-break spaces.
        yield line.lstrip("\ufeff").replace("\xa0", " ")


def _encoding(head: bytes) -> str:
    if head.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32-le" if head[0] else "utf-32-be"
    if head.startswith(codecs.BOM_UTF16_LE) or head[1:2] == b"\0":
        return "utf-16-le"
    if head.startswith((codecs.BOM_UTF16_BE, b"\0")):
        return "utf-16-be"
    return "utf-8"
