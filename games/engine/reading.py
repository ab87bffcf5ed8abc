"""Finds the records in a file as people save them, holding a few megabytes at most."""

import codecs
import io
import re
from collections.abc import Iterator

from .errors import BadRecord, Oversized, gettext_noop
from .parsing import not_an_object, parse_record, too_deep
from .record import Record

MAX_RECORD_BYTES = 1_000_000
MAX_DEPTH = 32
_WINDOW = MAX_RECORD_BYTES * 11 // 10  # line ends do not count towards the limit

_STRING = r'"(?:[^"\\\n]++|\\.)*+"'
# Joined files keep their byte-order marks, and a copy from a chat its code fences.
_GAP = re.compile(r"(?:[\s\ufeff,]++|```.*+\n)*+")
_FENCE = "```"
_UP_TO_A_BRACKET = re.compile(rf'(?:[^"{{}}\[\]]++|{_STRING})*+(.?)')
_PLAIN_VALUE = re.compile(rf"{_STRING}|[^,\]\n]++")
_REST_OF_LINE = re.compile(r".*+")
_NOTHING_MORE = re.compile(r"[^\S\n]*+(?:[\n,{\]\ufeff]|\Z)")
_NOT_JSON = re.compile(r'\s*+(?![-\d"{}\[\],:]|true|false|null|\Z)')
_DECK = re.compile(r'.*?"deck"', re.IGNORECASE)


def read_records(file: io.BufferedReader) -> Iterator[Record | BadRecord]:
    """One result for each record: on a line of its own, spread over many, or in a JSON array."""
    text, in_array = _Text(file), False
    while first := text.next_mark():
        if first == "]" and in_array:
            text.take(text.at + 1)
            in_array = False
        elif first == "[" and not in_array and text.opens_an_array():
            text.take(text.at + 1)
            in_array = True
        else:
            indent = text.column
            try:
                yield _read_one(text, in_array)
            except Oversized as error:
                yield error  # before skipping, so that a reader who stops here pays nothing more
                text.skip_record(indent)
            except BadRecord as error:
                yield error


def read_bytes(data: bytes) -> Iterator[Record | BadRecord]:
    return read_records(io.BufferedReader(io.BytesIO(data)))


def too_big() -> BadRecord:
    return Oversized(gettext_noop("A record can be at most 1 MB."))


class _Text:
    """A window on the decoded file, and where its cursor `at` is in the whole."""

    def __init__(self, file: io.BufferedReader) -> None:
        self._file = file
        decoder = codecs.getincrementaldecoder(_encoding(file.peek(4)[:4]))("replace")
        self._decoder = io.IncrementalNewlineDecoder(decoder, translate=True)
        self.chars, self.at, self.line, self.column = "", 0, 1, 0
        self._is_whole = False

    def read_more(self) -> bool:
        if self._is_whole:
            return False
        data = self._file.read1(_WINDOW)
        self._is_whole = not data
        # Web pages indent with no-break spaces.
        more = self._decoder.decode(data, final=self._is_whole).replace("\xa0", " ")
        self.chars, self.at = self.chars[self.at :] + more, 0
        return True

    def take(self, end: int) -> str:
        taken, self.at = self.chars[self.at : end], end
        lines = taken.count("\n")
        self.line += lines
        self.column = len(taken) - taken.rindex("\n") - 1 if lines else self.column + len(taken)
        return taken

    def next_mark(self) -> str:
        """Move over what lies between records. The next character, or nothing at the end."""
        while True:
            self.take(self.end_of(_GAP, self.at))
            ahead = self.chars[self.at : self.at + 3]
            if ahead == _FENCE:
                self._skip_line()
            elif not (_FENCE.startswith(ahead) and self.read_more()):
                return ahead[:1]

    def opens_an_array(self) -> bool:
        while (end := self.end_of(_GAP, self.at + 1)) == len(self.chars):
            if end - self.at > _WINDOW or not self.read_more():
                return False
        return self.chars[end] == "{"

    def skip_record(self, indent: int) -> None:
        while not (found := _opening(indent).search(self.chars, self.at)):
            self.take(max(self.at, len(self.chars) - 100))
            if not self.read_more():
                break
        self.take(found.end() if found else len(self.chars))

    def end_of(self, pattern: re.Pattern[str], start: int) -> int:
        found = pattern.match(self.chars, start)
        return found.end() if found else start

    def _skip_line(self) -> None:
        while (end := self.end_of(_REST_OF_LINE, self.at)) == len(self.chars):
            self.take(end)
            if not self.read_more():
                return
        self.take(end)


def _read_one(text: _Text, in_array: bool) -> Record:
    while (end := _end_of_record(text, in_array)) is None:
        if len(text.chars) - text.at > _WINDOW:
            raise too_big()
        if not text.read_more():
            end = len(text.chars)
            break
    found = text.chars[text.at : end].rstrip()
    if len(found.encode(errors="replace")) - found.count("\n") > MAX_RECORD_BYTES:
        raise too_big()
    line, column = text.line, text.column
    text.take(end)
    if "\ufffd" in found:
        raise BadRecord(gettext_noop("This is not UTF-8 or UTF-16 text. Save it as UTF-8."))
    if in_array and found[:1] != "{":
        raise not_an_object()
    return parse_record(found, line=line, column=column)


def _end_of_record(text: _Text, in_array: bool) -> int | None:
    """Where the record at the cursor ends, or breaks off. None if that is not in the window yet."""
    chars, start = text.chars, text.at
    if chars[start] not in "{[":
        end = text.end_of(_PLAIN_VALUE if in_array else _REST_OF_LINE, start)
        return end if end < len(chars) else None
    open_brackets: list[str] = []
    is_first_line = True
    for found in _UP_TO_A_BRACKET.finditer(chars, start, start + _WINDOW):
        mark, at = found[1], found.start(1)
        if is_first_line and (line_end := _line_end_in(found)):
            is_first_line = False
            if line_end - start > 80 and _NOT_JSON.match(chars, line_end):
                return line_end  # a cut line, with other text after it
        if mark == '"':  # a string never closed: brackets mean nothing on the rest of its line
            line_end = text.end_of(_REST_OF_LINE, at)
            if line_end == len(chars):
                return None
            return line_end if is_first_line else _end_of_broken(text, line_end)
        if mark == "{" and not is_first_line and _starts_another(found, open_brackets):
            return at
        if mark in ("{", "["):
            open_brackets.append(mark)
            if len(open_brackets) > MAX_DEPTH:
                raise too_deep()
        elif mark:
            open_brackets.pop()
            if not open_brackets:
                is_tidy = in_array or _NOTHING_MORE.match(chars, at + 1)
                return at + 1 if is_tidy else text.end_of(_REST_OF_LINE, at)
    return None


def _line_end_in(found: re.Match[str]) -> int:
    return max(0, found.string.find("\n", *found.span()))


def _starts_another(brace: re.Match[str], open_brackets: list[str]) -> bool:
    """Whether this opens the next record, so that a broken one spoils only itself."""
    before, newline, indent = brace[0][:-1].rpartition("\n")
    if not newline or indent.strip("\ufeff \t"):
        return False
    expects_value = open_brackets[-1] == "[" or before.rstrip().endswith(":")
    return not expects_value or bool(_DECK.match(brace.string, brace.end()))


def _end_of_broken(text: _Text, line_end: int) -> int | None:
    """With a quote missing, only the layout can tell: the record ends where the next one opens."""
    found = _opening(text.column).search(text.chars, line_end, text.at + _WINDOW)
    return found.end() if found else None


def _opening(indent: int) -> re.Pattern[str]:
    """A line that opens an object, no further in than `indent`."""
    return re.compile(rf"\n\ufeff?[^\S\n]{{0,{min(indent, 80)}}}(?=\{{)")


def _encoding(head: bytes) -> str:
    if head.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32-le" if head[0] else "utf-32-be"
    if head.startswith(codecs.BOM_UTF16_LE) or head[1:2] == b"\0":
        return "utf-16-le"
    if head.startswith((codecs.BOM_UTF16_BE, b"\0")):
        return "utf-16-be"
    return "utf-8"
