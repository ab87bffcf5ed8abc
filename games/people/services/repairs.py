"""Puts right the seats that a crash, a bare update or an earlier release left wrong."""

from collections.abc import Callable, Iterator
from functools import partial

from django.db import transaction
from django.db.models import Exists, OuterRef

from accounts.models import PlayerKind, User
from games.play.models import Seat
from games.play.selectors import access
from games.play.selectors.audit import stranded_seats
from games.play.selectors.logs import in_batches
from games.play.services import holding
from games.play.services.locks import lock, lock_roster

from . import parting


def due() -> Iterator[Callable[[], None]]:
    open_seats = Seat.objects.filter(finished_at=None, bot="")
    held = open_seats.exclude(holder=None).select_related("user", "holder")
    for seat in list(held.exclude(user__kind=PlayerKind.LOCAL)):
        if seat.user and seat.holder and not access.seatable(seat.holder, [seat.user]):
            yield partial(_cut_off, seat.holder)
    for seat in list(stranded_seats().select_related("user", "holder")):
        device = seat.holder or seat.user
        if device and not device.is_active:
            yield partial(parting.leave_everything, device)
        else:
            yield partial(_give_to_owner, seat)
    others = Seat.objects.filter(game=OuterRef("game"), user__isnull=False)
    grown_ups = others.exclude(user__kind=PlayerKind.CHILD)
    of_children = Seat.objects.filter(
        Exists(grown_ups), user__kind=PlayerKind.CHILD, finished_at=None
    )
    for games in in_batches(set(of_children.values_list("game", flat=True))):
        for game in games:
            for user in (seat.user for seat in game.seated if seat.user):
                if parting.is_cut_off(game, user):
                    yield partial(_cut_off, user)


@transaction.atomic
def _cut_off(user: User) -> None:
    lock_roster()
    parting.cut_off(user)


@transaction.atomic
def _give_to_owner(seat: Seat) -> None:
    lock_roster()
    lock(seat.game_id)
    holding.release(stranded_seats().filter(pk=seat.pk, user__kind=PlayerKind.LOCAL))
