"""Queries that every move or sweep runs. The ORM writes each once, since that costs more than running it."""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.models.query import ModelIterable, ValuesListIterable


class _Slot(models.Expression):
    """Stands for one argument in the SQL."""

    def __init__(self, index: int) -> None:
        super().__init__(output_field=models.Field())
        self.index = index

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any, ...]]:
        return "%s", (self,)


class Prepared:
    """Decorates a function from numbers, strings and moments to a queryset. A call gives its rows.

    The function runs once for each number of arguments, with stand-ins, so it must not look at them
    or at the clock. PostgreSQL may plan it without seeing them too. It then expects a third of all
    rows to be before any moment, and scans for the first, unless they are asked for in that order.
    Rows are tuples after `values_list`, and otherwise objects, with one level of `select_related`.
    """

    def __init__(self, write: Callable[..., "models.QuerySet[Any, Any]"]) -> None:
        self.write, self._plan = write, cache(self._make_plan)

    def __call__(self, *values: int | str | datetime | None, lock: bool = False) -> list[Any]:
        sql, slots, converters, tables = self._plan(len(values))
        database = connections[DEFAULT_DB_ALIAS]
        if lock and database.features.has_select_for_update:
            sql += " FOR NO KEY UPDATE"
        adapt = database.ops.adapt_datetimefield_value
        given = [adapt(value) if isinstance(value, datetime) else value for value in values]
        with _cursor(database) as cursor:
            cursor.execute(sql, {name: given[index] for name, index in slots.items()})
            rows = cursor.fetchall()
        if converters:
            rows = [_converted(list(row), converters, database) for row in rows]
        return [_object(row, tables) for row in rows] if tables else rows

    def sql(self, arguments: int) -> str:
        """As PostgreSQL gets it."""
        sql, slots, *_ = self._plan(arguments)
        return sql % {name: f"${number}" for number, name in enumerate(slots, 1)}

    def _make_plan(self, arguments: int) -> tuple[str, Any, Any, Any]:
        rows = self.write(*map(_Slot, range(arguments)))
        _require_plain(rows)
        compiler = rows.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, parameters = compiler.as_sql()
        converters = compiler.get_converters([expression for expression, *_ in compiler.select])
        slots = {f"p{n}": p.index for n, p in enumerate(parameters) if isinstance(p, _Slot)}
        tables = _tables(rows) if rows.query.default_cols else []
        return _with_constants(sql, parameters), slots, converters, tables


def any_due(model: Any) -> Prepared:
    """From a moment to one of the rows whose `due_at` has come by then, or none."""
    soonest_first = model.objects.order_by("due_at").values_list("pk")
    return Prepared(lambda now: soonest_first.filter(due_at__lte=now)[:1])


def insert(row: models.Model) -> None:
    """Like `save`, but the object does not learn its id."""
    sql, fields = _insertion(type(row))
    _write(sql, row, fields)


def update(row: models.Model, *names: str) -> None:
    """Like `save(update_fields=names)`, for a row that is locked."""
    sql, fields = _update(type(row), names)
    _write(sql, row, fields)


def _require_plain(rows: "models.QuerySet[Any, Any]") -> None:
    """Refuses a queryset for which `Prepared` would give other rows than the ORM."""
    query, shape = rows.query, rows._iterable_class
    joined: Any = query.select_related or {}
    is_whole = not (query.deferred_loading[0] or query.annotation_select)
    is_objects = (
        shape is ModelIterable and is_whole and joined is not True and not any(joined.values())
    )
    is_prefetched = rows._prefetch_related_lookups  # type: ignore[attr-defined]
    if not (is_objects or shape is ValuesListIterable) or is_prefetched or query.select_for_update:
        raise TypeError(
            "A prepared query gives plain tuples, or whole objects with one level of "
            "`select_related`. To lock its rows, call it with `lock=True`."
        )


def _with_constants(sql: str, parameters: Sequence[Any]) -> str:
    """A kept plan knows no parameter's value, so it could use no index on `status = 'waiting'`."""
    quote = connections[DEFAULT_DB_ALIAS].schema_editor().quote_value
    # Django hands named parameters to SQLite several times faster than `%s`.
    written = (
        f"%(p{n})s" if isinstance(p, _Slot) else quote(p).replace("%", "%%")
        for n, p in enumerate(parameters)
    )
    return sql.replace("%%", "%%%%") % tuple(written)


def _cursor(database: Any) -> Any:
    return getattr(database, "cursor_for_prepared", database.cursor)()


def _converted(row: list[Any], converters: Any, database: Any) -> tuple[Any, ...]:
    for position, (steps, expression) in converters.items():
        if row[position] is not None:
            for convert in steps:
                row[position] = convert(row[position], expression, database)
    return tuple(row)


def _tables(rows: "models.QuerySet[Any, Any]") -> list[tuple[Any, Any, list[str], slice]]:
    """For each table in the query: the field that leads to it, its model, and its columns."""
    joined: Any = rows.query.select_related or ()
    links = [field for field in rows.model._meta.fields if field.name in joined]
    tables, start = [], 0
    for link, model in [(None, rows.model), *((link, link.related_model) for link in links)]:
        names = [field.attname for field in model._meta.concrete_fields]
        tables.append((link, model, names, slice(start, start := start + len(names))))
    return tables


def _object(row: Sequence[Any], tables: Any) -> Any:
    found: Any = None
    for link, model, names, span in tables:
        one = None if row[span.start] is None else model.from_db(DEFAULT_DB_ALIAS, names, row[span])
        if link:
            link.set_cached_value(found, one)
        else:
            found = one
    return found


@cache
def _insertion(model: type[models.Model]) -> tuple[str, list[Any]]:
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    columns, slots = ", ".join(f'"{f.column}"' for f in fields), ", ".join(["%s"] * len(fields))
    return f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES ({slots})', fields


@cache
def _update(model: type[models.Model], names: tuple[str, ...]) -> tuple[str, list[Any]]:
    fields: list[Any] = [model._meta.get_field(name) for name in dict.fromkeys(names)]
    changes, key = ", ".join(f'"{field.column}" = %s' for field in fields), model._meta.pk
    sql = f'UPDATE "{model._meta.db_table}" SET {changes} WHERE "{key.column}" = %s'
    return sql, [*fields, key]


def _write(sql: str, row: models.Model, fields: Sequence[Any]) -> None:
    database = connections[DEFAULT_DB_ALIAS]
    with _cursor(database) as cursor:
        cursor.execute(sql, [f.get_db_prep_save(getattr(row, f.attname), database) for f in fields])
