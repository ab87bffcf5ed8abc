from typing import Any

from django.core.management import CommandError
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from sleepingqueens.runtime.backups import places
from sleepingqueens.runtime.database import backups, migrating


class Command(migrating.AtomicMigrate):
    help = "Update the database in one transaction. On SQLite, write a backup first."

    def handle(self, *args: Any, **options: Any) -> None:
        only_looks = options["plan"] or options["check_unapplied"]
        has_data_here = connection.vendor == "sqlite" and backups.has_players()
        may_go_back = options["migration_name"]
        if has_data_here and not only_looks and (may_go_back or not migrating.is_up_to_date()):
            self._back_up()
        super().handle(*args, **options)

    def _back_up(self) -> None:
        # A start that fails again and again writes the same file, and so cannot fill the disk.
        applied = len(MigrationRecorder(connection).applied_migrations())
        path = places.here().path / f"before-upgrade-{timezone.now():%Y-%m-%d}-{applied}.gz"
        try:
            path.parent.mkdir(exist_ok=True)
            backups.save(path)
        except OSError as error:
            raise CommandError(
                f"Cannot write {path}: {error.strerror}. The database was not updated."
            ) from None
        self.stdout.write(f"Wrote a backup to {path}. Updating the database.")
        self.stdout.flush()  # `serve` goes on to exec, which drops what is buffered
