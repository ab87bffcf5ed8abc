"""Turns one record's text into a Record, or says what is wrong with it."""

import json
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import chain
from typing import Any, TypeVar
from unicodedata import category, normalize

from .cards import DECK
from .errors import BadRecord, GameError, Oversized, excerpt, gettext_noop
from .moves import Move, parse_card, parse_queen
from .notes import read_notes
from .record import FORMAT, FORMATS, Record, bad_move
from .rules import FIRST_OPTIONS, MAX_PLAYERS, MIN_PLAYERS, OPTIONS, Rules

MAX_DEPTH = 32
MAX_MOVES = 2000
MAX_NAME_LENGTH = 100
MAX_WORD_LENGTH = 50
_FIELDS = {"format", "rules", "players", "queens", "deck", "moves", "reshuffles", *OPTIONS}
T = TypeVar("T")


class _Fields(dict[str, Any]):
    """A JSON object, with its keys in lower case."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        self.given_twice: list[str] = []
        for key, value in pairs:
            name = key.strip().lower()
            if name in _FIELDS and self.get(name, value) != value:
                self.given_twice.append(name)
            self[name] = value


# No field is a number, and int() refuses very long ones in unknown keys.
DECODER = json.JSONDecoder(object_pairs_hook=_Fields, parse_int=float)


def parse_record(text: str) -> Record:
    try:
        return record_from(DECODER.decode(text))
    except json.JSONDecodeError as error:
        raise not_json(error.lineno, error.colno) from None
    except RecursionError:
        raise too_deep() from None


def record_from(data: object) -> Record:
    """Checks the form of what `DECODER` gave. Its moves meet the rules when it is replayed."""
    _require_shallow(data)
    if not isinstance(data, _Fields):
        raise BadRecord(gettext_noop("A record is a JSON object, written between { and }."))
    for name in [*data.given_twice, *getattr(data.get("rules"), "given_twice", ())]:
        raise BadRecord(gettext_noop("“%(field)s” is given twice."), field=name)
    found = _text(data, "format")
    if (named := found.strip().lower()) not in FORMATS.values():
        raise BadRecord(
            gettext_noop("“format” is “%(found)s”, but only %(known)s can be read."),
            found=excerpt(found),
            known=_listed(FORMATS.values()),
        )
    rules = _rules(data.get("rules", {}), is_first_format=named == FORMAT)
    record = Record(
        rules=rules,
        players=_players(_texts(data, "players")),
        queens=_whole_set("queens", _text(data, "queens"), parse_queen, rules.queens),
        deck=_whole_set("deck", _text(data, "deck"), parse_card, DECK),
        reshuffles=[
            _words("reshuffles", pile, parse_card)
            for pile in _texts({"reshuffles": []} | data, "reshuffles")
        ],
    )
    _add_moves(record, _texts(data, "moves"))
    record.notes = read_notes(data, players=len(record.players), moves=len(record.moves))
    return record


def too_deep() -> BadRecord:
    return Oversized(gettext_noop("This is nested too deeply to be a record."))


def not_json(line: int, column: int) -> BadRecord:
    said = gettext_noop("This is not valid JSON: see line %(line)s, column %(column)s.")
    return BadRecord(said, line=line, column=column)


def _require_shallow(data: object) -> None:
    level = [data]
    for _depth in range(MAX_DEPTH):
        held = (
            one.values() if isinstance(one, dict) else one
            for one in level
            if isinstance(one, dict | list)
        )
        level = list(chain.from_iterable(held))
    if any(isinstance(one, dict | list) for one in level):
        raise too_deep()


def _required(data: dict[str, Any], field: str) -> object:
    if field not in data:
        raise BadRecord(gettext_noop("“%(field)s” is missing."), field=field)
    return data[field]


def _text(data: dict[str, Any], field: str) -> str:
    if not isinstance(value := _required(data, field), str):
        raise BadRecord(gettext_noop("“%(field)s” must be text in quotes."), field=field)
    return value


def _texts(data: dict[str, Any], field: str) -> list[str]:
    value = _required(data, field)
    if not isinstance(value, list):
        raise BadRecord(gettext_noop("“%(field)s” must be a list of texts."), field=field)
    for number, item in enumerate(value, 1):
        if not isinstance(item, str):
            cause = BadRecord(gettext_noop("“%(field)s” must be a list of texts."), field=field)
            raise bad_move(number, excerpt(json.dumps(item)), cause) if field == "moves" else cause
    return value


def _rules(given: object, *, is_first_format: bool) -> Rules:
    """Format 1 allows keys that mean nothing. In format 2 each may change the game."""
    if not isinstance(given, dict):
        raise BadRecord(gettext_noop("“rules” must be an object, written between { and }."))
    if not is_first_format and (unknown := [name for name in given if name not in OPTIONS]):
        raise BadRecord(
            gettext_noop("“rules” has an option that we do not know: %(options)s."),
            options=_listed(map(excerpt, unknown[:5])),
        )
    chosen = {}
    for option, choices in OPTIONS.items():
        chosen[option] = str(given.get(option, choices[0])).strip().lower()
        if chosen[option] not in choices:
            raise BadRecord(
                gettext_noop("“%(field)s” must be %(known)s or “%(last)s”, not “%(found)s”."),
                field=option,
                found=excerpt(chosen[option]),
                known=_listed(choices[:-1]),
                last=choices[-1],
            )
        if is_first_format and option not in FIRST_OPTIONS and chosen[option] != choices[0]:
            raise BadRecord(
                gettext_noop("This “%(field)s” needs the format “%(format)s”."),
                field=option,
                format=FORMATS[2],
            )
    return Rules(**chosen)


def _listed(words: Iterable[str]) -> str:
    return ", ".join(f"“{word}”" for word in words)


def _players(names: list[str]) -> tuple[str, ...]:
    if not MIN_PLAYERS <= len(names) <= MAX_PLAYERS:
        raise BadRecord(
            gettext_noop("“players” must list 2 to 5 names, not %(count)s."), count=len(names)
        )
    # A letter is at most four code points before it is composed, so a cut name is still too long.
    tidy = tuple(normalize("NFC", " ".join(name.split())[: 5 * MAX_NAME_LENGTH]) for name in names)
    too_long = any(len(name) > MAX_NAME_LENGTH for name in tidy)
    if too_long or any(category(c) in ("Cc", "Cs") for name in tidy for c in name):
        raise BadRecord(gettext_noop("A name in “players” must be up to 100 printable characters."))
    return tidy


def _add_moves(record: Record, texts: list[str]) -> None:
    if len(texts) > MAX_MOVES:
        raise BadRecord(gettext_noop("“moves” has more than 2,000 moves."))
    for number, text in enumerate(texts, 1):
        try:
            record.moves.append(Move.parse(text))
        except GameError as error:
            record.replay()  # an earlier illegal move is the first at fault
            raise bad_move(number, excerpt(text), error) from error


def _words(field: str, text: str, parse: Callable[[str], T]) -> tuple[T, ...]:
    try:
        return tuple(map(parse, map(_plain, text.split())))
    except GameError as error:
        raise BadRecord(gettext_noop("“%(field)s”: %(cause)s"), field=field, cause=error) from error


def _plain(word: str) -> str:
    """Normalising takes quadratic time on a run of accents, and no word of the game is long."""
    return (word if word.isascii() else normalize("NFKC", word[:MAX_WORD_LENGTH])).lower()


def _whole_set(
    field: str, text: str, parse: Callable[[str], T], whole: tuple[T, ...]
) -> tuple[T, ...]:
    things = _words(field, text, parse)
    found = Counter(things)
    for thing in dict.fromkeys((*whole, *found)):
        if found[thing] != (needed := whole.count(thing)):
            raise BadRecord(
                gettext_noop("“%(field)s” needs %(needed)s of “%(word)s”, but has %(found)s."),
                field=field,
                word=str(thing),
                needed=needed,
                found=found[thing],
            )
    return things
