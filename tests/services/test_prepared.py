"""`rows_where` uses Django's compiler, so an upgrade must be caught here."""

from games.models import Game, Seat
from tests.helpers import move, start_game


def columns(row):
    return row and {f.attname: getattr(row, f.attname) for f in row._meta.concrete_fields}


def test_it_reads_what_the_orm_reads(ada, bo):
    game = Game.with_id(move(start_game(ada, bo, bots=["easy"], pace="1d")).id)
    assert columns(game) == columns(Game.objects.get(pk=game.id))
    expected = Seat.objects.filter(game=game).order_by("number")
    for found, seat in zip(game.seated, expected, strict=True):
        assert (columns(found), columns(found.user)) == (columns(seat), columns(seat.user))
