"""Deleting an account: its games go on or stay in the others' histories, without the name."""

from contextlib import suppress

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import guests
from accounts.models import Consent, PlayerKind, User
from accounts.services import erase
from games import features
from games.models import Invitation, Kind, LastChoices, Nudge, Poke, Review, Seat
from games.selectors.players import seats_played_by

from . import invitations, leaving, tables
from .refusals import Refused


def delete_account(user: User) -> None:
    leave_everything(user)
    for person in user.people_here.all():
        delete_account(person)
    features.run(features.ON_ERASURE, user)
    with transaction.atomic():
        erase(user)
        # Whoever was left at a table is still told, without the name.
        Nudge.objects.filter(sender=user, kind__in=(Kind.DECLINED, Kind.CLOSED)).update(sender=None)
        Nudge.objects.filter(Q(user=user) | Q(sender=user)).delete()
        Invitation.objects.filter(guest=user).delete()
        Poke.objects.filter(sender=user).delete()
        LastChoices.objects.filter(user=user).delete()
        Review.objects.filter(asked_by=user).update(asked_by=None)
        user.reports_made.update(reporter=None)
        for own in (user.push_subscriptions, user.vacations, user.uploads, user.news, user.reports):
            own.all().delete()
    leave_everything(user)  # whatever another tab joined meanwhile


def leave_everything(user: User) -> None:
    """One transaction for each game, which keeps to the order of locks."""
    for invitation in user.invitations.filter(state=Invitation.State.OPEN):
        invitations.decline(game_id=invitation.game_id, user_id=user.pk)
    for game_id in set(seats_played_by(user).values_list("game", flat=True)):
        for way_out in (tables.stand_up, leaving.resign):
            with suppress(Refused):
                way_out(game_id=game_id, user_id=user.pk)


def leave_rooms(guest: User) -> None:
    """Nobody should sit down with a guest who has signed out for good."""
    for game_id in guest.seats.filter(finished_at=None).values_list("game", flat=True):
        with suppress(Refused):  # a game that has begun may go on on another device
            tables.stand_up(game_id=game_id, user_id=guest.pk)


def forget(person: User) -> None:
    """Off the device's list. Someone with no sign-in of their own is then erased."""
    if not person.device_of_id:
        Consent.objects.filter(user=person).delete()
    elif seats_played_by(person).exists():
        raise Refused(_("“%(name)s” is still in a game. Finish it first.") % {"name": person.name})
    else:
        delete_account(person)


def idle_guests() -> QuerySet[User]:
    """Unseen for a year, and in no game since then, even on another player's device."""
    long_ago = timezone.now() - guests.LIFE
    lately = Seat.objects.filter(
        Q(finished_at=None) | Q(finished_at__gt=long_ago, holder__isnull=False)
    )
    idle = User.objects.filter(kind=PlayerKind.GUEST, last_seen_on__lt=long_ago.date())
    return idle.filter(~Exists(lately.filter(user=OuterRef("pk"))))
