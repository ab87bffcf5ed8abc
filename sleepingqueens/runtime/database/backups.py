"""A whole site in one file, the same from SQLite and PostgreSQL.

The file is gzipped JSON lines: a header that names the migrations, then for each table its name
and columns followed by its rows, then a count. Rows are loaded at those migrations and migrated
from there, so a later release restores an earlier one's backup.
"""

import gzip
import json
import os
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path
from typing import IO, Any

from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, models, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.utils.duration import duration_iso_string

from .migrating import AtomicMigrate, all_or_nothing, check_between_migrations

FORMAT = "sleeping-queens-backup/1"
ALREADY_HAS_PLAYERS = "This database already has players."
BATCH = 1000
Migrations = list[tuple[str, str]]
Table = type[models.Model]


class BadBackup(Exception):
    pass


def save(path: Path) -> int:
    """Returns the number of rows. The file appears only once it is whole."""
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder, "draft")
        draft.touch(mode=0o600)  # it holds keys, password hashes and hidden cards
        with draft.open("wb") as out:
            rows = _write(out)
            out.flush()
            os.fsync(out)
        draft.replace(path)
    return rows


def _write(file: IO[bytes]) -> int:
    """Play goes on meanwhile: this reads one snapshot."""
    count = 0
    with gzip.open(file, "wt", encoding="utf-8", compresslevel=3) as out, _snapshot():
        migrations = _latest_applied(MigrationExecutor(connection))
        print(json.dumps({"format": FORMAT, "migrations": migrations}), file=out)
        for label, table in _tables(migrations).items():
            columns = [field.attname for field in table._meta.concrete_fields]
            print(json.dumps({"table": label, "columns": columns}), file=out)
            for row in table._base_manager.order_by("pk").values_list(*columns).iterator(BATCH):
                print(json.dumps(row, default=_exactly), file=out)
                count += 1
        print(json.dumps({"rows": count}), file=out)
    return count


def restore(file: IO[bytes], *, and_migrate: bool = True) -> int:
    """Replaces everything in the database, or nothing if it fails or is killed."""
    migrations, count = check(file)
    tables = _tables(migrations)
    with all_or_nothing(), connection.cursor() as cursor:
        _set_schema(migrations)
        _empty(tables)
        # Release 1.0.0's index lowers only ASCII on SQLite, so its rows may not fit PostgreSQL's.
        cursor.execute("DROP INDEX IF EXISTS unique_name_in_any_case")
        _load(file, tables)
        connection.check_constraints()
        for statement in connection.ops.sequence_reset_sql(no_style(), list(tables.values())):
            cursor.execute(statement)
        if and_migrate:
            call_command(AtomicMigrate(), verbosity=0)
    return count


def has_players() -> bool:
    if "accounts_user" not in connection.introspection.table_names():
        return False
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM accounts_user LIMIT 1")
        return cursor.fetchone() is not None


@contextmanager
def _snapshot() -> Iterator[None]:
    if connection.vendor == "postgresql":
        with transaction.atomic():
            connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
    else:
        connection.cursor().execute("BEGIN DEFERRED")  # `atomic` would take the writers' lock
        try:
            yield
        finally:
            connection.cursor().execute("ROLLBACK")


def _latest_applied(executor: MigrationExecutor) -> Migrations:
    graph, applied = executor.loader.graph, executor.loader.applied_migrations
    return sorted(
        key
        for key in applied
        if key in graph.nodes
        and not any(c.key in applied and c.key[0] == key[0] for c in graph.node_map[key].children)
    )


def _tables(migrations: Migrations) -> dict[str, Table]:
    apps = MigrationExecutor(connection).loader.project_state(migrations).apps
    return {table._meta.label: table for table in apps.get_models(include_auto_created=True)}


def _exactly(value: Any) -> str:
    """Django's own encoder drops microseconds, on which the order of ratings depends."""
    return duration_iso_string(value) if isinstance(value, timedelta) else str(value.isoformat())


def _lines(file: IO[bytes]) -> Iterator[Any]:
    file.seek(0)
    try:
        with gzip.open(file, "rt", encoding="utf-8") as lines:
            yield from map(json.loads, lines)
    except (gzip.BadGzipFile, zlib.error, EOFError, ValueError):
        raise BadBackup("it is damaged, unzipped, or not a backup") from None


def check(file: IO[bytes]) -> tuple[Migrations, int]:
    """Returns its migrations and its number of rows. It needs no database."""
    lines = _lines(file)
    header = last = next(lines, None)
    if not isinstance(header, dict) or header.get("format") != FORMAT:
        raise BadBackup("it is not a backup")
    count = 0
    for last in lines:
        count += isinstance(last, list)
    if last != {"rows": count}:
        raise BadBackup("it is incomplete")
    migrations = [(app, name) for app, name in header["migrations"]]
    if not set(migrations) <= set(MigrationLoader(None).graph.nodes):
        raise BadBackup("it is from a newer release")
    return migrations, count


def _set_schema(migrations: Migrations) -> None:
    """Other tables are dropped and made anew, so no migration has to be reversible."""
    executor = MigrationExecutor(connection)
    if (current := _latest_applied(executor)) == migrations:
        return
    with connection.schema_editor() as editor:
        for table in _tables(current).values():
            if not table._meta.auto_created:  # those go with their model
                editor.delete_model(table)
    executor.recorder.ensure_schema()
    executor.recorder.flush()
    MigrationExecutor(connection, check_between_migrations).migrate(migrations)


def _empty(tables: dict[str, Table]) -> None:
    names = [table._meta.db_table for table in tables.values()]
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), names))


def _load(file: IO[bytes], tables: dict[str, Table]) -> None:
    batch: list[models.Model] = []
    for line in _lines(file):
        if batch and (isinstance(line, dict) or len(batch) == BATCH):
            type(batch[0])._base_manager.bulk_create(batch)
            batch = []
        if isinstance(line, dict) and "table" in line:
            table = tables[line["table"]]
            by_column = {field.attname: field for field in table._meta.concrete_fields}
            fields = [by_column[column] for column in line["columns"]]
        elif isinstance(line, list):
            values = zip(fields, line, strict=True)
            batch.append(
                table(**{f.attname: None if v is None else f.to_python(v) for f, v in values})
            )
