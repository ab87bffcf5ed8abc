"""Prepared queries use Django's compiler, so an upgrade must be caught here."""

from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from accounts.models import User
from games.play.models import Game, Poke, Seat
from sleepingqueens.runtime.database import prepared
from sleepingqueens.runtime.database.prepared import Prepared
from tests.helpers import move, start_game


def columns(row):
    return row and {f.attname: getattr(row, f.attname) for f in row._meta.concrete_fields}


def test_it_reads_what_the_orm_reads(ada, bo):
    game = Game.with_id(move(start_game(ada, bo, bots=["easy"], pace="1d")).id)
    assert columns(game) == columns(Game.objects.get(pk=game.id))
    expected = Seat.objects.filter(game=game).order_by("number")
    for found, seat in zip(game.seated, expected, strict=True):
        assert (columns(found), columns(found.user)) == (columns(seat), columns(seat.user))


def test_arguments_stay_values_and_may_be_used_twice(ada, bo, clock):
    @prepared.Prepared
    def due(game_id, now):
        games = Game.objects.filter(pk=game_id, due_at__gt=now, started_at__lte=now)
        return games.values_list("due_at", "pace", "is_public")

    game = start_game(ada, bo, pace="1d")
    assert due(game.id, timezone.now()) == [(game.due_at, timedelta(days=1), False)]
    assert due(game.id, game.due_at) == due("' OR ''='", timezone.now()) == []


def test_constants_may_hold_quotes_and_per_cent_signs(ada):
    @prepared.Prepared
    def named(user_id):
        users = User.objects.filter(nickname__contains="'%s 100%", pk=user_id)
        return users.values_list("username")

    assert named(ada.pk) == []
    User.objects.update(nickname="it'%s 100%!")
    assert named(ada.pk) == [("ada",)]


def test_it_writes_what_the_orm_writes(ada, bo, clock):
    game = start_game(ada, bo, pace="1d")
    game.due_at, game.remarks, game.pace = (
        None,
        [{"seat": 0, "phrase": "100% ‘좋아’"}],
        timedelta(3),
    )
    prepared.update(game, "due_at", "remarks", "pace")
    assert columns(Game.objects.get()) == columns(game)
    prepared.insert(poke := Poke(game=game, sender=ada, at=timezone.now()))
    assert columns(Poke.objects.get()) | {"id": None} == columns(poke)


@pytest.mark.parametrize(
    "narrow",
    [
        lambda seats: seats.values_list("pk", flat=True),
        lambda seats: seats.values_list("pk", named=True),
        lambda seats: seats.values("pk"),
        lambda seats: seats.only("rank"),
        lambda seats: seats.defer("hint"),
        lambda seats: seats.annotate(place=F("rank")),
        lambda seats: seats.select_related(),
        lambda seats: seats.select_related("game__host"),
        lambda seats: seats.prefetch_related("game"),
        lambda seats: seats.select_for_update(),
    ],
)
def test_it_refuses_what_it_cannot_do(db, narrow):
    with pytest.raises(TypeError, match="plain tuples"):
        Prepared(lambda: narrow(Seat.objects.all()))()
