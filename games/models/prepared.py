"""Queries that every move and table runs, written once. Building their SQL cost more than running it."""

from functools import cache
from typing import Any

from django.db import connection, models


def rows_where(
    model: type[models.Model], *joined: str, column: str, value: str, lock: bool = False
) -> list[Any]:
    """Instances whose `column` is `value`, each with the objects of its `joined` foreign keys."""
    sql, converters, parts = _plan(model, joined, column)
    if lock and connection.features.has_select_for_update:
        sql += " FOR NO KEY UPDATE"
    with connection.cursor() as cursor:
        cursor.execute(sql, [value])
        rows = [list(row) for row in cursor.fetchall()]
    found = []
    for row in rows:
        for position, (steps, expression) in converters.items():
            for convert in steps:
                row[position] = convert(row[position], expression, connection)
        first, *related = (
            None if row[span.start] is None else table.from_db(connection.alias, names, row[span])
            for table, names, span in parts
        )
        for name, other in zip(joined, related, strict=True):
            setattr(first, name, other)
        found.append(first)
    return found


@cache
def _plan(model: type[models.Model], joined: tuple[str, ...], column: str) -> tuple[str, Any, Any]:
    query = model._default_manager.filter(**{column: "?"})
    compiler = (query.select_related(*joined) if joined else query).query.get_compiler(
        connection.alias
    )
    sql, _ = compiler.as_sql()
    parts, start = [], 0
    for table in [model, *(getattr(model, name).field.related_model for name in joined)]:
        names = [field.attname for field in table._meta.concrete_fields]
        parts.append((table, names, slice(start, start + len(names))))
        start += len(names)
    return sql, compiler.get_converters([expression for expression, *_ in compiler.select]), parts
