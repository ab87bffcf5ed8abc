"""Deleting an account: its games go on or stay in the others' histories, without the name."""

from contextlib import suppress

from django.db import transaction
from django.db.models import Q

from accounts.models import User
from accounts.services import erase
from games.models import Invitation, Kind, Nudge, Poke, Review

from . import invitations, leaving, tables
from .refusals import Refused


def delete_account(user: User) -> None:
    leave_everything(user)
    with transaction.atomic():
        erase(user)
        # Whoever was left at a table is still told, without the name.
        Nudge.objects.filter(sender=user, kind__in=(Kind.DECLINED, Kind.CLOSED)).update(sender=None)
        Nudge.objects.filter(Q(user=user) | Q(sender=user)).delete()
        Invitation.objects.filter(guest=user).delete()
        Poke.objects.filter(sender=user).delete()
        Review.objects.filter(asked_by=user).update(asked_by=None)
        for own in (user.push_subscriptions, user.vacations, user.uploads, user.news):
            own.all().delete()
    leave_everything(user)  # whatever another tab joined meanwhile


def leave_everything(user: User) -> None:
    """One transaction for each game, which keeps to the order of locks."""
    for invitation in user.invitations.filter(state=Invitation.State.OPEN):
        invitations.decline(game_id=invitation.game_id, user_id=user.pk)
    for seat in user.seats.filter(finished_at=None, bot=""):
        for way_out in (tables.stand_up, leaving.resign):
            with suppress(Refused):
                way_out(game_id=seat.game_id, user_id=user.pk)
