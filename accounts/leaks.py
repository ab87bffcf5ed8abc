"""What an operator does after a backup or the data folder fell into other hands."""

import secrets

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import QuerySet

from . import hooks, keys
from .models import Key, PlayerKind, Ticket, User


def guests_with_no_other_way_in() -> QuerySet[User]:
    guests = User.objects.filter(kind=PlayerKind.GUEST, is_active=True)
    return guests.exclude(emailaddress__verified=True)


def sign_out_everyone() -> None:
    """The new key voids every signed link. Running processes take it up by themselves."""
    with transaction.atomic():
        Key.objects.update_or_create(
            name=keys.SIGNING, defaults={"value": secrets.token_urlsafe(50)}
        )
        Ticket.objects.all().delete()
        Session.objects.all().delete()
    for user in User.objects.filter(is_active=True):
        hooks.signed_out(user)
