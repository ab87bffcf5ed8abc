"""Deleting an account: its games go on or stay in the others' histories, without the name."""

from collections.abc import Callable
from functools import partial

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts import guests, services
from accounts.models import PlayerKind, User
from games.people import hooks, ownership
from games.play.models import Seat
from games.play.services import holding
from games.play.services.locks import lock_endings, lock_open_games, lock_roster, reread

from . import parting

ERASED_AT_ONCE = 300


def delete_account(user: User, *, only_if: Callable[[User], bool] = lambda user: True) -> bool:
    """Returns whether it is gone. Their bots, and those who play only on their device, go first.
    `only_if` is asked each time under the lock, since a hand-over or a visit may have come first."""
    while True:
        with transaction.atomic():
            lock_roster()
            user = reread(user)
            if user.is_deleted or not only_if(user):
                return user.is_deleted
            erase(leaving := user.people_here.first() or user.bots.first() or user)
        parting.leave_everything(leaving)  # `tidy` does this after a crash
        if leaving == user:
            hooks.erased()
            return True


def erase_alone(user: User) -> None:
    """Erases a player who has no children in care and nobody on their device."""
    with transaction.atomic():
        lock_roster()
        if not (user := reread(user)).is_deleted:
            erase(user)
    parting.leave_everything(user)


def erase(user: User) -> None:
    """Under the roster's lock. It leaves their seats in running games for the caller to resign."""
    lock_open_games([user])
    parting.leave_rooms(user)
    hooks.erasing(user)
    services.erase(user)
    holding.release_lapsed(user)
    lock_endings()  # so that no game is being counted for them
    ownership.erase(user)


def idle_guests() -> QuerySet[User]:
    """Unseen for a year, and in no game since then, even on another player's device."""
    long_ago = timezone.now() - guests.LIFE
    lately = Seat.objects.filter(
        Q(finished_at=None) | Q(finished_at__gt=long_ago, holder__isnull=False)
    )
    idle = User.objects.filter(kind=PlayerKind.GUEST, last_seen_on__lt=long_ago.date())
    return idle.filter(~Exists(lately.filter(user=OuterRef("pk"))))


def due() -> list[Callable[[], None]]:
    return [partial(delete_if_idle, guest) for guest in idle_guests()[:ERASED_AT_ONCE]]


def delete_if_idle(guest: User) -> None:
    delete_account(guest, only_if=lambda guest: idle_guests().filter(pk=guest.pk).exists())
