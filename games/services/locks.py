"""Locks, for use inside a transaction. On SQLite the transaction itself is the lock."""

from django.db import connection
from django.utils.translation import gettext as _

from accounts.models import User
from games import jobs
from games.models import Game, Seat, Status
from sleepingqueens import prepared

from .refusals import NotYours, Refused

_SUMMARY = (
    *("status", "position", "ply", "version"),
    *("to_move", "bot_to_move", "due_at", "frozen_clock", "ready_seat"),
)


def lock(game_id: str) -> Game:
    assert connection.in_atomic_block
    return Game.with_id(game_id, lock=True)


def lock_user(user: User) -> User:
    """Makes a count against one of the player's limits hold until commit."""
    locked = User.objects.select_for_update(no_key=True).get(pk=user.pk)
    if not locked.is_active:
        raise NotYours(_("This account is closed."))
    return locked


def require_seat(game: Game, user_id: int | None) -> Seat:
    """The seat that this player's browser is acting for."""
    seat = game.acting_seat(user_id)
    if seat is None or seat.has_left:
        raise NotYours(_("You are not playing in this game."))
    return seat


def require_playing(game: Game) -> None:
    if game.status == Status.WAITING:
        raise Refused(_("The game has not started yet."))
    if game.status != Status.PLAYING:
        raise Refused(_("The game is over."))


def publish(game: Game, *fields: str, also: tuple[int, ...] = ()) -> None:
    """Store the summary and any other changed `fields`, and tell the browsers after commit."""
    game.version += 1
    prepared.update(game, *_SUMMARY, *fields)
    jobs.announce(game, also=also)
