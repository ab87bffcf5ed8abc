"""What an operator does after a backup or the data folder fell into other hands."""

import secrets
from argparse import ArgumentParser
from typing import Any

from django.contrib.sessions.models import Session
from django.core.management import BaseCommand, CommandError
from django.db import transaction

from accounts import hooks, keys
from accounts.models import Key, PlayerKind, Ticket, User
from sleepingqueens.runtime.processes import startup


class Command(BaseCommand):
    help = "After a leak: end every sign-in and mailed link, and replace the site's key."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--yes", action="store_true", help="do it; there is no undo")

    def handle(self, *, yes: bool, **options: Any) -> None:
        startup.require_migrated_database()
        guests = User.objects.filter(kind=PlayerKind.GUEST, is_active=True)
        lost = guests.exclude(emailaddress__verified=True).count()
        cost = f"Guests who lose their player for good, having no confirmed address: {lost}."
        if not yes:
            raise CommandError(f"{cost} Nothing was changed. Add --yes to go ahead.")
        sign_out_everyone()
        self.stdout.write(
            f"Everyone is signed out. {cost}\n"
            "Passwords and children's cards still work. Keepers can make new cards."
        )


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
