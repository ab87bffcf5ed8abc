from argparse import SUPPRESS, ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from sleepingqueens.runtime.database import backups
from sleepingqueens.runtime.processes import identity, startup


class Command(BaseCommand):
    help = "Load a backup into an empty database, SQLite or PostgreSQL."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--overwrite", action="store_true", help="erase the present site")
        parser.add_argument("--as-it-was", action="store_true", help=SUPPRESS)  # `upgrade --back`

    def handle(self, *, file: Path, overwrite: bool, **options: Any) -> None:
        startup.require_database()
        if backups.has_players() and not overwrite:
            raise CommandError(f"{backups.ALREADY_HAS_PLAYERS} Add --overwrite to erase them.")
        try:
            with identity.as_the_caller():
                opened = file.open("rb")
            with opened:
                rows = backups.restore(opened, and_migrate=not options["as_it_was"])
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
        except backups.BadBackup as error:
            raise CommandError(f"Cannot restore {file}: {error}. Nothing was changed.") from None
        self.stdout.write(f"Restored {rows} rows from {file}.")
