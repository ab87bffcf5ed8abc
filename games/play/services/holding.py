"""Seats that are played on another's device, and their way back when that is no longer allowed."""

from collections.abc import Iterable

from django.db.models import Q

from accounts.models import User
from games.play import hooks
from games.play.models import NO_PLAN, Game, Seat, SeatLink, Status
from games.play.selectors import access

from . import clocks, devices, tables
from .locks import lock, lock_open_games, publish


def release_lapsed(user: User) -> None:
    """Of the seats that they hold, and their own that others hold. Call it after whatever may have
    ended a right to seat someone, in the same transaction."""
    held = Seat.objects.filter(Q(user=user) | Q(holder=user), holder__isnull=False)
    pairs = set(held.values_list("user", "holder"))
    people = User.objects.in_bulk({pk for pair in pairs for pk in pair})
    lapsed = Q(pk__in=())
    for person, holder in ((people[one], people[other]) for one, other in pairs):
        if person.device_of_id == holder.pk or access.seatable(holder, [person]):
            continue
        seats = Q(user=person, holder=holder)
        if person.device_of_id and holder.is_active:  # they came with the seat that a link gave
            taken = SeatLink.objects.filter(seat__user=holder, state=SeatLink.State.USED)
            seats &= ~Q(game__in=taken.values("game"))
        lapsed |= seats
    if seats_found := list(held.filter(lapsed).select_related("user")):
        lock_open_games([user])
        release(seats_found)


def release(seats: Iterable[Seat]) -> None:
    """To their own players, or to whoever looks after those. At a waiting table they stand up."""
    for seat in seats:
        assert seat.user
        rows, holder_id = Seat.objects.filter(pk=seat.pk), seat.user.device_of_id
        if seat.finished_at:
            rows.update(holder=holder_id)
        elif (game := lock(seat.game_id)).status == Status.WAITING:
            for waiting in [one for one in game.seated if one == seat]:
                tables.unseat(game, waiting)
        else:
            rows.update(holder=holder_id, **NO_PLAN)
            game = lock(seat.game_id)
            if not seat.has_left:
                devices.cover(game, seat.holder_id)
            rehome(game, former=seat.holder_id)


def rehome(game: Game, *fields: str, former: int | None) -> None:
    """After seats of a locked game have left the `former` device: the curtain falls, and the clock
    and its warning follow whoever now has the move."""
    game.ready_seat = None
    if game.status == Status.PLAYING and game.to_move is not None and not game.bot_to_move:
        seat = game.seated[game.to_move]
        contact = game.contact_of(seat)
        (clocks.freeze if contact and contact.away_until else clocks.thaw)(game)
        hooks.turn_changed_device(game, seat)
    publish(game, *fields, also=(former,) if former else ())
