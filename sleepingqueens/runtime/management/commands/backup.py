from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from sleepingqueens.runtime.database import backups
from sleepingqueens.runtime.processes import startup


class Command(BaseCommand):
    help = "Write the whole site to one file. Games can go on meanwhile."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--overwrite", action="store_true", help="replace the file")

    def handle(self, *, file: Path, overwrite: bool, **options: Any) -> None:
        if file.exists() and not overwrite:
            raise CommandError(f"{file} exists. Choose another name, or add --overwrite.")
        startup.require_database()
        if not backups.has_players():
            raise CommandError("This database has no players. Check SQ_DATA_DIR or DATABASE_URL.")
        try:
            rows = backups.save(file)
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
        self.stdout.write(f"Wrote {rows} rows to {file}.")
