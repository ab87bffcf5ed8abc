"""Real threads on real connections. CI runs these on SQLite and on PostgreSQL."""

from datetime import timedelta
from functools import partial

import pytest
from django.core import mail
from django.utils import timezone

from games.notifications.models import Nudge
from games.notifications.services import delivery
from games.play.models import Game
from games.play.refusals import Refused
from games.play.services import downtime, leaving, tables, turns
from games.stats.models import Rating, Standing
from tests.helpers import fresh, log, make_user, open_table, race, start_game
from tests.positions import position

pytestmark = pytest.mark.django_db(transaction=True)
ROUNDS = range(5)


def playing(game, user, notation):
    return partial(turns.play, game_id=game.id, user_id=user.pk, ply="0", notation=notation)


def refusals(results):
    return sum(isinstance(result, Refused) for result in results)


def test_moves_racing_for_one_ply_have_one_winner(ada, bo):
    for _ in ROUNDS:
        game = start_game(ada, bo, state=position("6 7 8 9 10"))
        assert refusals(race(*(playing(game, ada, f"discard {n}") for n in range(6, 11)))) == 4
        assert len(log(game)) == fresh(game).ply == 1


def test_people_racing_for_the_last_seat_have_one_winner(ada):
    guests = [make_user(f"guest{n}") for n in range(4)]
    for _ in ROUNDS:
        game = open_table(ada)
        assert refusals(race(*(partial(tables.join, game_id=game.id, user=g) for g in guests))) == 3
        assert (fresh(game).status, game.seats.count()) == ("playing", 2)


def test_a_move_and_its_deadline_have_one_outcome(ada, bo):
    for _ in ROUNDS:
        game = start_game(ada, bo, pace="1d", state=position("9"))
        downtime.beat()
        Game.objects.filter(pk=game.pk).update(due_at=timezone.now() - timedelta(minutes=1))
        race(playing(game, ada, "discard 9"), partial(leaving.time_out, game.id))
        game = fresh(game)
        assert (game.ply, game.seated[0].has_left) in [(1, False), (0, True)]
        assert not game.seated[1].has_left


def test_games_that_end_together_are_each_rated_once(ada):
    winning = position("king", awake=["heart cat pancake"])
    games = [
        start_game(ada, make_user(f"p{n}"), wants_rating=True, state=winning) for n in range(4)
    ]
    race(*(playing(game, ada, "king 2") for game in games for _ in range(2)))
    standing, ratings = Standing.objects.get(user=ada), Rating.objects.filter(user=ada)
    assert (standing.rated_games, ratings.count()) == (4, 4)
    assert standing.rating == pytest.approx(1000 + sum(rating.change for rating in ratings))


def test_workers_racing_send_each_nudge_once(ada):
    for n in range(8):
        start_game(make_user(f"p{n}", mail=True), ada)
    past = timezone.now() - timedelta(minutes=5)
    Nudge.objects.update(created_at=past, due_at=past)
    race(*[delivery.deliver_due] * 4)
    assert sorted(message.to[0] for message in mail.outbox) == [
        f"p{n}@example.org" for n in range(8)
    ]
