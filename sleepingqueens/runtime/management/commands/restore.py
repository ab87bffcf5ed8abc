from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from sleepingqueens.runtime.database import backups
from sleepingqueens.runtime.processes import startup


class Command(BaseCommand):
    help = "Load a backup into an empty database, SQLite or PostgreSQL."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--overwrite", action="store_true", help="erase the present site")

    def handle(self, *, file: Path, overwrite: bool, **options: Any) -> None:
        startup.require_database()
        if backups.has_players() and not overwrite:
            raise CommandError("This database already has players. Add --overwrite to erase them.")
        try:
            rows = backups.restore(file)
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
        except backups.BadBackup as error:
            raise CommandError(f"Cannot restore {file}: {error}. Nothing was changed.") from None
        self.stdout.write(f"Restored {rows} rows from {file}.")
