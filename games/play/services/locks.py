"""Locks, for use inside a transaction. On SQLite the transaction itself is the lock.

They are taken in one order: the roster, a user, a circle or the matchmaking queue, games by id,
and the endings.
"""

from collections.abc import Iterable

from django.db import connection
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import PlayerKind, User
from games.play import jobs
from games.play.models import Game, Invitation, Seat, Status
from games.play.refusals import NotYours, Refused
from games.play.selectors import access
from games.play.selectors.access import Right
from sleepingqueens.runtime.database import prepared

_SUMMARY = (
    *("status", "position", "ply", "version"),
    *("to_move", "bot_to_move", "due_at", "frozen_clock", "ready_seat"),
)
_ROSTER, ENDINGS = 0x5155_4545_4E53, 0x5155_4545_4E54  # the keys of PostgreSQL's advisory locks


def share_roster() -> None:
    """For whatever gives a player something, such as a seat: nobody changes kind until commit."""
    _advisory_lock("pg_advisory_xact_lock_shared", _ROSTER)


def lock_roster() -> None:
    """For a change of kind or a removal, which waits for all who share the roster, and then runs
    alone. Moves and endings go on. It must be the transaction's first lock, and the work short."""
    _advisory_lock("pg_advisory_xact_lock", _ROSTER)


def lock_endings() -> None:
    """No other game ends until commit. That gives all endings one order, which ratings need."""
    _advisory_lock("pg_advisory_xact_lock", ENDINGS)


def lock(game_id: str) -> Game:
    assert connection.in_atomic_block
    return Game.with_id(game_id, lock=True)


def lock_open_games(users: Iterable[User]) -> list[str]:
    """Where any of them sits, holds a seat or is invited. All at once, since one may then end."""
    ids = [user.pk for user in users]
    seats = Seat.objects.filter(Q(user__in=ids) | Q(holder__in=ids), finished_at=None)
    invited = Invitation.objects.filter(invitee__in=ids, state=Invitation.State.OPEN)
    found = {*seats.values_list("game", flat=True), *invited.values_list("game", flat=True)}
    games = Game.objects.select_for_update(no_key=True).filter(pk__in=found).order_by("pk")
    return list(games.values_list("pk", flat=True))


def lock_user(user: User, to: Right = Right.PLAY) -> User:
    """The player as they are now, if they have that right. Counts against their limits hold."""
    share_roster()
    locked = reread(user)
    if not locked.is_active:
        raise NotYours("account_closed", _("This account is closed."))
    require(locked, to)
    return locked


def reread(user: User) -> User:
    return User.objects.select_for_update(no_key=True).get(pk=user.pk)


def require(user: User, right: Right) -> None:
    if access.may(user, right):
        return
    if user.kind == PlayerKind.CHILD:
        raise NotYours("ask_keeper", _("Ask your keeper to do that."))
    if user.kind == PlayerKind.GUEST:
        raise NotYours("needs_account", _("That needs an account. Sign up first."))
    # A child's side has no such form, so they were merged a moment ago.
    raise NotYours("signed_out", _("You are signed out. Sign in to carry on."))


def lock_running(game_id: str, user_id: int | None) -> tuple[Game, Seat]:
    """A game in progress, and the seat in it that this player's browser is acting for."""
    game = lock(game_id)
    seat = require_seat(game, user_id)
    require_playing(game)
    return game, seat


def require_seat(game: Game, user_id: int | None) -> Seat:
    """The seat that this player's browser is acting for."""
    seat = game.acting_seat(user_id)
    if seat is None or seat.has_left:
        raise NotYours("not_a_player", _("You are not playing in this game."))
    return seat


def require_playing(game: Game) -> None:
    if game.status == Status.WAITING:
        raise Refused("not_started", _("The game has not started yet."))
    if game.status != Status.PLAYING:
        raise Refused("game_over", _("The game is over."))


def publish(game: Game, *fields: str, also: tuple[int, ...] = ()) -> None:
    """Store the summary and any other changed `fields`, and tell the browsers after commit."""
    game.version += 1
    prepared.update(game, *_SUMMARY, *fields)
    jobs.announce(game, also=also)


def _advisory_lock(function: str, key: int) -> None:
    assert connection.in_atomic_block
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT {function}(%s)", [key])
