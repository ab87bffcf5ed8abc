from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from accounts import leaks
from sleepingqueens.runtime.processes import startup


class Command(BaseCommand):
    help = "After a leak: end every sign-in and mailed link, and replace the site's key."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--yes", action="store_true", help="do it; there is no undo")

    def handle(self, *, yes: bool, **options: Any) -> None:
        startup.require_migrated_database()
        lost = leaks.guests_with_no_other_way_in().count()
        cost = f"Guests who lose their player for good, having no confirmed address: {lost}."
        if not yes:
            raise CommandError(f"{cost} Nothing was changed. Add --yes to go ahead.")
        leaks.sign_out_everyone()
        self.stdout.write(
            f"Everyone is signed out. {cost}\n"
            "Passwords and children's cards still work. Keepers can make new cards."
        )
