from random import Random

import pytest

from games.bots.arena import PEEKER, play_game
from games.bots.habits import hoarder, hunter, pacifist
from games.bots.hard.review import review
from games.engine import Rules, view_of
from tests.positions import position


def choice_of(bot, *hands, **where):
    return str(bot(view_of(position(*hands, **where), 0), [], Random(0)))


def test_the_hoarder_attacks_only_to_win_or_to_stop_a_win():
    assert choice_of(hoarder, "knight 9 9", awake=["", "heart"]).startswith("discard")
    assert choice_of(hoarder, "knight", awake=["heart cat", "pancake"]) == "knight pancake"
    assert choice_of(hoarder, "potion", awake=["", "heart cat moon"]).startswith("potion heart")


def test_the_hunter_goes_for_the_leader_and_not_for_the_best_queen():
    assert choice_of(hunter, "knight", "", "", awake=["", "heart", "cat moon"]) == "knight cat"


def test_the_pacifist_never_attacks():
    assert choice_of(pacifist, "knight 1 3 5 7", awake=["heart cat", "pancake"]) == "discard knight"


@pytest.mark.slow
def test_hard_and_the_ceiling_play_and_review_a_game_with_every_option():
    rules = Rules("self", "left", "deluxe", "products", "queens")
    record, winners = play_game(["hard", PEEKER], rules, Random(1))
    chances = review(record, ["hard", "hard"], lambda share: None)["chances"]
    assert winners and chances[-1][winners[0]] == 1 and 0.3 < chances[0][0] < 0.7
