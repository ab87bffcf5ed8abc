from typing import NamedTuple

from django.urls import reverse

from games.models import Status

from .models import Seek


class Call(NamedTuple):
    state: str  # looking, called, answered or started
    is_live: bool
    game_id: str = ""
    table: str = ""


def call_of(seek: Seek) -> Call:
    game = seek.game
    if game is None:
        return Call("looking", seek.is_live)
    seat = game.seat_of(seek.user_id)
    waiting = "answered" if seat and seat.here_at else "called"
    state = waiting if game.status == Status.WAITING else "started"
    return Call(state, seek.is_live, game.id, reverse("game", args=[game.id]))
