from typing import NamedTuple

from django.urls import reverse

from games.play.models import Status

from .models import Seek


class Call(NamedTuple):
    state: str  # looking, called, answered, started, missed or ran_out
    is_live: bool
    game_id: str = ""
    table: str = ""
    was_stood_up: bool = False
    is_over: bool = False


def call_of(seek: Seek) -> Call:
    game = seek.game
    if seek.is_over:
        return Call(seek.setback, seek.is_live, is_over=True)
    if game is None:
        return Call("looking", seek.is_live, was_stood_up=bool(seek.setback))
    seat = game.seat_of(seek.user_id)
    waiting = "answered" if seat and seat.here_at else "called"
    state = waiting if game.status == Status.WAITING else "started"
    return Call(state, seek.is_live, game.id, reverse("game", args=[game.id]))
