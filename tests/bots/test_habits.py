from random import Random

import pytest

from games.bots.arena import PEEKER, play_game
from games.bots.habits import HABITS, hoarder, hunter, pacifist
from games.bots.hard.encoding import encode_move
from games.bots.hard.guessing import PRIOR, habits_of
from games.bots.hard.playouts import STYLES, Situation
from games.bots.hard.review import review
from games.engine import GUIDE, Rules, view_of
from tests.positions import DELUXE, position, random_game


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


@pytest.mark.parametrize("habit", ["baseline", "hoarder", "pacifist"])
def test_a_habit_is_guessed_from_public_moves(habit):
    guesses = 0
    for seed in range(40):
        state, events = play_game(["baseline", *[habit] * 3], GUIDE, Random(seed))[0].replay()
        guesses += habits_of(view_of(state, 0), events)[1:, STYLES[habit]].mean() / 40
    assert guesses > PRIOR[STYLES[habit]] + 0.1


@pytest.mark.parametrize("habit", ["hoarder", "pacifist"])
def test_playouts_imitate_the_habits_that_are_guessed(habit):
    for before, event, _after in random_game(2, players=4, rules=DELUXE).steps():
        view = view_of(before, event.seat)
        usual = {encode_move(HABITS[habit](view, (), Random(n)), view) for n in range(60)}
        assert Situation.face_up(before, [habit] * 4).instinct() in usual
