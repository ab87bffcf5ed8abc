from random import Random

import pytest

from games.bots import BOTS
from games.bots.arena import tournament, wilson_interval
from games.bots.beds import best_bed
from games.engine import GUIDE, legal_moves, view_of
from tests.positions import after, position, random_game


def choices(bot, state):
    return {str(BOTS[bot](view_of(state, state.to_move), (), Random(seed))) for seed in range(60)}


@pytest.mark.parametrize(
    ("hand", "expected"),
    [
        ("potion knight king 1 1", {f"potion cat {bed}" for bed in (10, 11, 12)}),
        ("knight king 1 2 3", {"knight moon"}),
        ("king jester 1 2 3", {f"king {bed}" for bed in range(1, 10)}),
        ("jester 1 2 3 6", {"discard 1 2 3 6"}),
        ("jester 4 4 9 10", {"jester"}),
        ("4 4 9 9 10", {"discard 4 4", "discard 9 9"}),
        ("dragon wand 3 4 9", {"discard 9"}),
        ("dragon dragon wand wand wand", {"discard dragon", "discard wand"}),
    ],
)
def test_baseline_follows_its_list(hand, expected):
    assert choices("baseline", position(hand, awake=["dog", "cat moon"])) == expected


@pytest.mark.parametrize("bot", ["easy", "baseline"])
@pytest.mark.parametrize(("guard", "answer"), [("dragon", "block"), ("wand", "allow")])
def test_bots_block_when_they_can(bot, guard, answer):
    assert choices(bot, after(position("knight", guard, awake=["", "cat"]), "knight cat")) == {
        answer
    }


def test_easy_never_throws_away_a_power_card_while_it_has_a_number():
    assert choices("easy", position("dragon wand knight 3 9")) == {"discard 3", "discard 9"}


@pytest.mark.parametrize("bot", ["easy", "baseline"])
def test_bots_make_only_legal_moves(bot):
    for seed in range(20):
        for before, event, _ in random_game(seed).steps():
            view = view_of(before, event.seat)
            assert BOTS[bot](view, (), Random(seed)) in legal_moves(view)


def test_a_bed_picked_for_a_player_is_the_best_one_known():
    start = position("potion", "jester", awake=["", "heart"], draw="9 1")
    state = after(start, "potion heart 12", "allow", "jester")
    assert str(best_bed(view_of(state, 0), Random(0))) == "wake 12"


def test_the_arena_rotates_seats_and_does_not_depend_on_the_number_of_cores():
    def run(jobs):
        options = {"rules": GUIDE, "games": 450, "seed": 3, "keep_records": True}
        return list(tournament(["easy", "baseline", "baseline"], jobs=jobs, **options))

    alone = run(1)
    assert alone == run(2)
    assert sum(sum(batch.wins) for batch in alone) == pytest.approx(450)
    assert sum('["easy"' in record for batch in alone for record in batch.records) == 150


def test_the_interval_is_wilsons():
    assert wilson_interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
