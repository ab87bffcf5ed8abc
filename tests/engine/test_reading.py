import io
import json
from contextlib import suppress
from unicodedata import normalize

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.engine import BadRecord, MalformedMove, Move, Record
from games.engine.reading import read_bytes, read_records
from tests.positions import random_game

RECORD = random_game(7, players=3)
RECORD.players = ("할머니", "ada", "bo")
DATA = RECORD.to_json()
LINE = json.dumps(DATA, ensure_ascii=False)
PRETTY = json.dumps(DATA, ensure_ascii=False, indent=2)


def read(text):
    return list(read_bytes(text if isinstance(text, bytes) else text.encode()))


def changed(**fields):
    return json.dumps({key: value for key, value in (DATA | fields).items() if value is not None})


SPELLINGS = {
    "byte-order mark": LINE.encode("utf-8-sig"),
    "UTF-16": PRETTY.encode("utf-16"),
    "UTF-16 big-endian, unmarked": LINE.encode("utf-16-be"),
    "UTF-16 little-endian, unmarked": LINE.encode("utf-16-le"),
    "UTF-32": LINE.encode("utf-32"),
    "CRLF": PRETTY.replace("\n", "\r\n"),
    "CR": PRETTY.replace("\n", "\r"),
    "blank lines": "\n \n" + PRETTY.replace("\n", "\n\n") + "\n\n",
    "in a code fence": f"```json\n{PRETTY}\n```",
    "no indentation": json.dumps(DATA, indent=0),
    "braces on their own lines": PRETTY.replace(": {", ":\n{"),
    "no-break spaces": PRETTY.replace("  ", "\xa0\xa0"),
    "upper case": LINE.upper().replace("ADA", "ada").replace('"BO"', '"bo"'),
    "extra spaces": changed(
        deck=f" {DATA['deck'].replace(' ', '  ')} ", moves=[f" {m} " for m in DATA["moves"]]
    ),
    "discards backwards": changed(
        moves=[
            f"discard {' '.join(m.split()[:0:-1])}" if "discard" in m else m for m in DATA["moves"]
        ]
    ),
    "nested 32 deep": changed(note=json.loads("[" * 31 + "]" * 31)),
    "unknown keys": changed(note={"a": [1, {"b": '}]"['}]}, big=10**300),
}


@pytest.mark.parametrize("name", SPELLINGS)
def test_a_record_is_read_however_it_was_saved(name):
    assert read(SPELLINGS[name]) == [RECORD]


def test_records_may_follow_each_other_in_either_layout():
    assert read(f"{PRETTY}\n{LINE}\n\ufeff{PRETTY}") == [RECORD] * 3


@pytest.mark.parametrize("cut", [1, 11, 40, LINE.index("[") + 1, len(LINE) - 1])
def test_a_broken_line_spoils_only_itself(cut):
    results = read(f"{LINE}\n{LINE[:cut]}\n{LINE}\nnonsense\n[]\n{LINE}")
    assert [type(result) for result in results] == [
        Record,
        BadRecord,
        Record,
        BadRecord,
        BadRecord,
        Record,
    ]


@pytest.mark.parametrize(
    ("text", "words", "move"),
    [
        (changed(format="chess/1"), "“format” is “chess/1”", None),
        (changed(deck=None), "“deck” is missing", None),
        (changed(deck=DATA["deck"] + " king"), "“deck” needs 8 of “king”, but has 9", None),
        (changed(queens="elsa"), "“queens”: There is no queen called “elsa”", None),
        (changed(players=["solo"]), "2 to 5 names, not 1", None),
        (changed(players=["a", "\ud800"]), "printable", None),
        (changed(rules={"after_block": "up"}), "“after_block” must be “right” or “left”", None),
        (changed(moves=[DATA["moves"][0], "fly"]), "Move 2 (fly): “fly” is not a move", 2),
        (changed(moves=["block", "fly"]), "Move 1 (block): Nobody is attacking you", 1),
        (changed(moves=[7]), "Move 1", 1),
        (changed(moves=["jester"] * 2001), "more than 2,000 moves", None),
        (changed(note="x" * 1_000_000), "at most 1 MB", None),
        (json.dumps(DATA | {"note": ["x" * 100] * 11_000}, indent=1), "at most 1 MB", None),
        (changed(note=json.loads("[" * 32 + "]" * 32)), "nested too deeply", None),
        ("[" * 100_000, "nested too deeply", None),
        (LINE[:-1] + ', "moves": []}', "“moves” is given twice", None),
        (LINE.encode("cp949"), "Save it as UTF-8", None),
    ],
    ids=lambda value: str(value)[:30].encode("ascii", "replace").decode(),
)
def test_a_bad_record_names_the_cause(text, words, move):
    (error,) = read(text)
    assert words in str(error)
    assert error.move == move


@pytest.mark.parametrize(
    ("piles", "words"), [([], "no next pile"), (["1 2 3"], "not the discard pile")]
)
def test_a_reshuffle_must_hold_the_discard_pile(piles, words):
    (record,) = read(changed(reshuffles=piles))
    with pytest.raises(BadRecord, match=words):
        record.replay()


def test_the_size_limit_is_for_each_record_and_not_the_file():
    assert read(f"{changed(note='x' * 600_000)}\n" * 3) == [RECORD] * 3


anything = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=6,
)
spliced = st.builds(
    lambda at, gap, noise: PRETTY.encode()[:at] + noise + PRETTY.encode()[at + gap :],
    st.integers(0, len(PRETTY)),
    st.integers(0, 30),
    st.binary(max_size=6),
)
retyped = st.builds(
    lambda key, value: changed(**{key: value}), st.sampled_from(list(DATA)), anything
)


@given(st.binary() | spliced | retyped)
def test_any_input_is_a_game_or_a_clear_error(data):
    for found in read(data):
        try:
            if isinstance(found, BadRecord):
                raise found
            assert len(found.replay()[1]) == len(found.moves)
        except BadRecord as error:
            assert 10 < len(str(error).encode()) < 400


@given(
    st.text()
    | st.lists(
        st.sampled_from(
            ["discard", "king", "potion", "wake", "cat", "1", "10", "12", "0", "²", "٣"]
        )
    ).map(" ".join)
)
def test_any_text_is_a_move_that_round_trips_or_is_malformed(text):
    with suppress(MalformedMove):
        move = Move.parse(text)
        assert Move.parse(str(move)) == move


ARRAYS = {
    "on one line": f"[{LINE},{LINE}, {LINE}]",
    "one to a line": f"[\n{LINE},\n{LINE},\n{LINE}\n]\n",
    "pretty": json.dumps([DATA] * 3, indent=4),
    "two arrays and a record": f"[{LINE}]\n[{PRETTY}]\n{LINE}",
    "no brackets": f"{LINE},{PRETTY}{LINE}",
}


class Trickle(io.RawIOBase):
    """A pipe that gives a few bytes at a time."""

    def __init__(self, data, step):
        self.data, self.step = io.BytesIO(data), step

    def readable(self):
        return True

    def readinto(self, buffer):
        return self.data.readinto(memoryview(buffer)[: self.step])


@pytest.mark.parametrize("name", ARRAYS)
def test_an_array_of_records_is_read(name):
    assert read(ARRAYS[name]) == [RECORD] * 3


@pytest.mark.parametrize("step", [7, 333])
def test_it_does_not_matter_how_the_bytes_arrive(step):
    text = f"```json\r\n{ARRAYS['pretty']}\r\n```\r\n{LINE[:200]}\r\nwords\r\n{LINE}\r\n```"
    for data in (text.encode(), text.encode("utf-16")):
        slowly = read_records(io.BufferedReader(Trickle(data, step)))
        assert list(map(str, slowly)) == list(map(str, read(data)))
        assert read(data).count(RECORD) == 4 and len(read(data)) == 6


def test_an_array_may_be_longer_than_a_record():
    assert read(json.dumps([DATA | {"note": "x" * 600_000}] * 4)) == [RECORD] * 4


@pytest.mark.parametrize("indent", [None, 2])
def test_a_bad_item_of_an_array_spoils_only_itself(indent):
    found = read(json.dumps([DATA, 5, "a, ]", {"format": "chess"}, [], DATA], indent=indent))
    assert [type(one) for one in found] == [Record, *[BadRecord] * 4, Record]


@pytest.mark.parametrize(
    "broken",
    [PRETTY.replace('"ada"', '"ada'), PRETTY[:-1] + ",", "[\n" * 40, changed(note="x" * 2_500_000)],
    ids=["quote", "brace", "deep", "big"],
)
def test_a_broken_record_of_many_lines_spoils_only_itself(broken):
    error, record = read(f"{broken}\n{PRETTY}")
    assert isinstance(error, BadRecord) and record == RECORD


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ('\n\n{\n\n\n  "format" 1\n}', "line 6, column 12"),
        (f'{LINE}\r\n\r\n```\r\n  {{"format" 1}}', "line 4, column 13"),
    ],
    ids=["blank lines", "second record"],
)
def test_an_error_gives_its_place_in_the_file(text, place):
    assert place in str(read(text)[-1])


@pytest.mark.parametrize("field", ["players", "queens", "deck", "moves", "reshuffles"])
def test_a_long_run_of_accents_is_never_normalised_whole(field, monkeypatch):
    def normalize_briefly(form, text):
        assert len(text) <= 500
        return normalize(form, text)

    for module in ("parsing", "moves"):
        monkeypatch.setattr(f"games.engine.{module}.normalize", normalize_briefly)
    run = "a" + "\u0301\u0316" * 2000
    (error,) = read(changed(**{field: run if field in ("queens", "deck") else [run, "bo"]}))
    assert isinstance(error, BadRecord)
