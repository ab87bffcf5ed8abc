"""Runs many migrations in one transaction, so that a failure or a kill changes nothing."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.core.management.commands import migrate
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor


class AtomicMigrate(migrate.Command):
    def handle(self, *args: Any, **options: Any) -> None:
        with all_or_nothing():
            super().handle(*args, **options)

    def migration_progress_callback(self, action: str, *args: Any, **kwargs: Any) -> None:
        check_between_migrations(action)
        super().migration_progress_callback(action, *args, **kwargs)


@contextmanager
def all_or_nothing() -> Iterator[None]:
    # SQLite alters tables only with its foreign keys off, and cannot switch them in a transaction.
    with connection.constraint_checks_disabled(), transaction.atomic():
        yield


def check_between_migrations(action: str, *args: Any) -> None:
    """PostgreSQL alters no table whose changed rows still await their foreign key checks."""
    if action in ("apply_success", "unapply_success") and connection.vendor == "postgresql":
        connection.check_constraints()


def is_up_to_date() -> bool:
    executor = MigrationExecutor(connection)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())
