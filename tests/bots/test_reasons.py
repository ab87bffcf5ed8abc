import pytest
from django.utils import translation

from games.bots.reasons import reason_for
from games.engine import Move, Queen, legal_moves, view_of
from games.play.presenters import hints
from games.play.presenters.people import cast, occupants_named
from tests.positions import position, random_game

PLAYERS = cast(occupants_named(["ada", "bo", "cy", "di", "ed"], None))


def reason(move, view):
    return hints.hint({"move": str(move), "reason": reason_for(move, view)}, PLAYERS).reason


@pytest.mark.parametrize(
    ("hand", "discards", "move", "expected"),
    [
        ("knight", "dragon dragon dragon", "knight moon", "All three Dragons are in the discard pile, so your Knight is safe."),
        ("knight dragon", "dragon dragon", "knight moon", "You know where every Dragon is, and bo has none."),
        ("knight", "dragon dragon", "knight moon", "You could get 10 points, and bo would lose them."),
        ("jester", "", "jester", "these numbers land on you: 2, 4, 6, 8, 10."),
        ("king", "", "king 1", "The Heart Queen is still asleep somewhere."),
        ("2 3 5", "", "discard 2 3 5", "You draw 3 new cards"),
    ],
)  # fmt: skip
def test_a_reason_comes_from_the_position(hand, discards, move, expected):
    state = position(hand, awake=["", "moon"], discards=discards)
    assert expected in reason(Move.parse(move), view_of(state, 0))


@pytest.mark.parametrize("language", ["en", "ko"])
def test_every_legal_move_has_a_whole_reason(language):
    with translation.override(language):
        for seed in range(6):
            for before, event, _ in random_game(seed).steps():
                view = view_of(before, event.seat)
                for text in {reason(move, view) for move in legal_moves(view)}:
                    assert "None" not in text and "(" not in text and "%" not in text


@pytest.mark.parametrize(("own", "rival"), [("cat", "Dog"), ("dog", "Cat")])
def test_a_hint_never_sends_you_after_a_queen_who_would_not_stay(own, rival):
    view = view_of(position("king", awake=[own, "heart pancake"]), 0)
    assert rival not in reason(Move.parse("king 1"), view)


def test_a_hint_promises_nothing_that_the_last_sleeper_cannot_give():
    awake = ["cake rainbow starfish", "moon sunflower ladybug", "heart pancake", "peacock"]
    cat_is_own = position("king", "", "", "", "", awake=["cat rose", *awake])
    assert "will not stay" in reason(Move.parse("king 1"), view_of(cat_is_own, 0))
    view = view_of(position("king", "", "", "", "", awake=["cat", *awake[:3], "peacock dog"]), 0)
    view.seen = (Queen.ROSE, *view.seen[1:])
    assert "wakes a friend" not in reason(Move.parse("king 1"), view)
