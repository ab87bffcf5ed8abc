"""A hint costs the gain in rating if it came, and only then."""

from importlib import import_module

import pytest
from django.apps import apps

from games.play.services import hints
from games.stats.models import Standing
from games.stats.services import recounts
from tests.helpers import fresh, move, start_game
from tests.positions import position


def about_to_win(user):
    state = position("9 king", "2 3 5 9 9", awake=["heart cat pancake"])
    return start_game(user, bots=["baseline"], state=state)


def ladder_games():
    return Standing.objects.get().ladder_games


@pytest.mark.parametrize("is_given_up", [False, True])
@pytest.mark.parametrize("first_came", [False, True])
def test_only_a_hint_that_came_counts_even_if_a_later_one_is_lost(
    ada, clock, first_came, is_given_up
):
    game = about_to_win(ada)
    hints.ask_for_hint(game_id=game.id, user_id=ada.pk)
    if first_came:
        hints.give_hint(game.id, 0, 0)
    move(move(game, "discard 9"))
    hints.ask_for_hint(game_id=game.id, user_id=ada.pk)
    for _ in range(hints.HINT_TRIES * is_given_up):
        clock.run(minutes=1)
    assert ("ply" in fresh(game).seated[0].hint) != is_given_up
    move(game, "king 2")
    assert ladder_games() == (not first_came)


def test_the_upgrade_counts_a_win_that_a_lost_hint_had_cost(ada):
    game = about_to_win(ada)
    game.seats.filter(user=ada).update(hint={"ply": 0, "move": "king 2"})
    move(game, "king 2")
    game.seats.filter(user=ada).update(hint={"ply": 0})
    assert ladder_games() == 0
    import_module("games.migrations.0018_hints_that_never_came").recount(apps, None)
    recounts.run_due()
    assert ladder_games() == 1
