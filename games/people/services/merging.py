"""Brings all that a guest has along to the account that their browser has signed in to."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import Q

from accounts import services
from accounts.hooks import reach_changed
from accounts.models import User
from games.people import hooks, ownership
from games.play.models import Invitation, Seat, Status
from games.play.selectors import access
from games.play.services import holding, vacations
from games.play.services.locks import lock, lock_open_games, lock_roster, reread

from . import deletion


def bring_along(*, guest: User, user: User) -> None:
    """Where both had a seat, the guest keeps theirs and becomes someone who plays on this device."""
    with transaction.atomic():
        lock_roster()
        guest, user = reread(guest), reread(user)
        if not access.may_merge(guest, user):
            return  # the form was sent twice
        lock_open_games([guest, user, *guest.people_here.all()])
        game_ids = lock_open_games([guest])
        vacations.end(guest.pk)
        kept = [game for found in hooks.merging(guest, user) for game in found or ()]
        has_played = user.seats.exists()
        has_history = _move_seats(guest, user, kept)
        services.absorb(guest, user, has_played=has_played)
        ownership.merge(guest, user)
        answered = user.invitations.filter(state=Invitation.State.OPEN, game__seats__user=user)
        answered.update(state=Invitation.State.CLOSED)
        if guest.seats.exists():
            services.become_local(guest, user)
        else:
            deletion.erase(guest)
        for game_id in game_ids:
            holding.rehome(lock(game_id), former=guest.pk)
        reach_changed(user)
        if has_history:
            hooks.history_moved(guest, user)
    hooks.merged(guest, user)


def _move_seats(guest: User, user: User, kept: Collection[str]) -> bool:
    """Returns whether any finished game has moved."""
    together = Q(game__in=user.seats.values("game"))
    guest.seats.filter(together, game__status=Status.WAITING).delete()
    guest.seats.filter(together | Q(game__in=kept)).update(holder=user)
    moving = guest.seats.exclude(together).exclude(game__in=kept)
    has_history = moving.exclude(finished_at=None).exists()
    moving.update(user=user)
    guest.held_seats.update(holder=user)
    Seat.objects.filter(user=user, holder=user).update(holder=None)
    return has_history
