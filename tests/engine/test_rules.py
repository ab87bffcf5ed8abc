import json

import pytest

from games.engine import BadRecord, IllegalMove, MalformedMove, Move, Queen, view_of
from games.engine.parsing import parse_record
from games.engine.snapshot import position as as_position
from tests.positions import CASES, HOUSE_CASES, after, position


@pytest.mark.parametrize("case", CASES + HOUSE_CASES, ids=lambda case: case["name"])
def test_worked_case(case):
    text = json.dumps(case["record"])
    if "position" in case:
        assert as_position(parse_record(text).replay()[0]) == case["position"]
    else:
        with pytest.raises(BadRecord) as refusal:
            parse_record(text).replay()
        assert refusal.value.move == case["refused_move"]


def test_waking_the_cat_while_holding_the_dog_shows_her_and_spends_the_pick():
    state = after(position("king", awake=["dog"], beds={3: "cat"}), "king 3")
    assert state.asleep[2] is Queen.CAT
    assert view_of(state, None).seen[2] is Queen.CAT
    assert state.to_move == 1


def test_a_queen_put_to_sleep_is_known_until_she_wakes():
    state = after(position("potion", "king", awake=["", "heart"]), "potion heart 12", "allow")
    assert view_of(state, None).seen[11] is Queen.HEART
    assert not any(after(state, "king 12").seen)


def test_a_jesters_power_card_is_known_until_it_is_played():
    state = after(position("jester", draw="king"), "jester")
    assert list(map(str, view_of(state, 1).shown[0])) == ["king"]
    assert after(state, "king 2").shown[0] == ()


@pytest.mark.parametrize(
    ("hand", "move", "why"),
    [
        ("2 3 6", "discard 2 3 6", "2 + 3 is not 6."),
        ("3 4", "discard 3 4", "3 and 4 are not a pair."),
        ("9", "discard 9 9", "You need another 9 for that."),
        ("king king", "discard king king", "A power card can only be discarded on its own."),
        ("", "king 1", "You have no king."),
        ("king", "king 12", "Nobody is asleep in bed 12."),
        ("knight", "knight dog", "The dog is already yours."),
        ("knight", "knight heart", "The heart is still asleep."),
        ("knight", "knight cat", "The Cat Queen and the Dog Queen cannot live together."),
        ("potion", "potion cat 1", "Someone is asleep in bed 1."),
        ("king", "king 13", "There is no bed 13: the beds are 1 to 12."),
        ("knight", "knight book", "The book is not in this game."),
        ("dragon", "block", "Nobody is attacking you."),
        ("", "wake 1", "You need a King to wake a queen now."),
    ],
)
def test_an_illegal_move_says_why(hand, move, why):
    with pytest.raises(IllegalMove) as refusal:
        after(position(hand, awake=["dog", "cat"]), move)
    assert str(refusal.value) == why


@pytest.mark.parametrize(
    "text",
    ["", "dance", "king", "king 0", "king 17", "king -1", "king 1 2", "discard", "discard 11",
     "discard 1 1 1 1 2 6", "knight elsa", "potion cat", "block 1", "king " + "9" * 5000],
)  # fmt: skip
def test_a_malformed_move_is_a_different_error(text):
    with pytest.raises(MalformedMove):
        Move.parse(text)


def test_notation_forgives_case_spacing_and_order():
    assert str(Move.parse("  Discard\t10  3 ７ ")) == "discard 3 7 10"
