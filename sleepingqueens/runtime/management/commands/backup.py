from argparse import SUPPRESS, ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from sleepingqueens.runtime.database import backups
from sleepingqueens.runtime.processes import identity, startup


class Command(BaseCommand):
    help = "Write the whole site to one file. Games can go on meanwhile."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--overwrite", action="store_true", help="replace the file")
        parser.add_argument("--even-if-empty", action="store_true", help=SUPPRESS)  # `upgrade`

    def handle(self, *, file: Path, overwrite: bool, **options: Any) -> None:
        startup.require_site()
        if not (backups.has_players() or options["even_if_empty"]):
            raise CommandError("This database has no players. Check SQ_DATA_DIR or DATABASE_URL.")
        try:
            with identity.as_the_caller():
                if file.is_dir():
                    raise CommandError(f"{file} is a folder. Name a file, like {file / 'site.gz'}.")
                if file.exists() and not overwrite:
                    raise CommandError(f"{file} exists. Choose another name, or add --overwrite.")
                rows = backups.save(file)
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
        self.stdout.write(f"Wrote {rows} rows to {file}.")
