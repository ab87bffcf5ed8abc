from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from games.owner import selectors
from games.owner.services import owning
from sleepingqueens.runtime import environment
from sleepingqueens.runtime.processes import startup


class Command(BaseCommand):
    help = "Print a link that makes whoever opens it an owner of the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--first", action="store_true", help="only if there is no owner yet")

    def handle(self, *, first: bool, **options: Any) -> None:
        startup.require_migrated_database()
        if names := ", ".join(owner.username for owner in selectors.owners()):
            self.stdout.write(f"This site is owned by {names}, at {settings.BASE_URL}/owner/")
        if first and names:
            return
        self.stdout.write(
            "To become an owner, open this link within a day. It works once, so keep it to yourself."
            f"\n\n    {settings.BASE_URL}{owning.owners_path()}\n"
        )
        if not environment.text("SQ_BASE_URL"):
            self.stdout.write("If the site is at another address or port, change the link's start.")
