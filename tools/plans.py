"""What PostgreSQL's generic plan of each prepared query reads once every table is large.

After a few runs the server may keep one plan for all arguments, made without seeing any of them.
Run this in a site's shell, on an empty database that it may fill.
"""

import gc
import inspect
import pkgutil
from collections.abc import Iterator
from importlib import import_module
from typing import Any

from django.apps import apps
from django.db import connection, transaction

from games.play.models import Game
from sleepingqueens.runtime.database.prepared import Prepared

ROWS, PLAYERS = 20_000, 2000
MOST_READ = 500
_ALWAYS_SMALL = {"accounts_key", "games_pulse", "games_outage", "games_rebuild"}
_ID, _PLAYER, _OTHER = "md5(n::text)::char(20)", f"1 + mod(n, {PLAYERS})", f"1 + n / {PLAYERS}"
_PAST, _LATER = "now() - n * interval '1 minute'", "now() + (60 + n) * interval '1 minute'"
_IS_OVER = "mod(n, 3) = 0"
_DUE = f"CASE WHEN NOT {_IS_OVER} THEN {_LATER} END"
_SEAT = {"game": _ID, "finished_at": f"CASE WHEN {_IS_OVER} THEN {_PAST} END", "rank": "1"}
# For row n. Other fields take their defaults. Much is waiting and nothing is due.
_FILLS: list[tuple[str, dict[str, str]]] = [
    ("accounts.User", {"id": "n", "username": "n", "name_key": "n"}),
    ("accounts.Block", {"user": "n", "blocked": f"1 + mod(n, {ROWS})"}),
    ("accounts.Letter", {"user": "n", "due_at": _DUE}),
    ("account.EmailAddress", {"user": "n", "email": "n", "verified": "true"}),
    ("api.Token", {"user": "n", "digest": _ID}),
    ("sessions.Session", {"session_key": _ID, "expire_date": _LATER}),
    (
        "games.Game",
        {
            "id": _ID,
            "host": _PLAYER,
            "status": f"CASE WHEN {_IS_OVER} THEN 'finished' WHEN n < 30 THEN 'waiting' ELSE 'playing' END",
            "size": "2",
            "pace": "interval '1 day'",
            "is_public": "mod(n, 2) = 0",
            "due_at": _DUE,
        },
    ),
    ("games.Seat", _SEAT | {"user": _PLAYER, "hint_due_at": _DUE}),
    (
        "games.Seat",
        _SEAT | {"number": "1", "user": f"1 + mod(n + 1, {PLAYERS})", "holder": _PLAYER},
    ),
    ("games.Seat", _SEAT | {"number": "2", "bot": "'easy'"}),
    ("games.Move", {"game": _ID}),
    ("games.Invitation", {"game": _ID, "invitee": _PLAYER}),
    ("games.Nudge", {"game": _ID, "user": _PLAYER, "due_at": _DUE}),
    ("games.Poke", {"game": _ID, "sender": _PLAYER}),
    ("games.PushSubscription", {"user": "n", "endpoint": "n"}),
    ("games.Rating", {"game": _ID, "user": _PLAYER}),
    ("games.Recount", {"user": "n", "due_at": _DUE}),
    ("games.Review", {"game": _ID, "due_at": _DUE}),
    ("games.Vacation", {"user": "n", "ends_at": _LATER, "is_over": _IS_OVER}),
    ("honours.Award", {"game": _ID, "user": "n"}),
    ("circles.Circle", {"id": _ID, "code": "n", "after_game": _ID}),
    ("circles.Crowning", {"circle": _ID, "due_at": _LATER}),
    ("circles.Crown", {"circle": _ID, "user": "n"}),
    ("circles.Member", {"circle": f"md5(({_PLAYER})::text)::char(20)", "user": "n"}),
    ("circles.CountedGame", {"circle": f"md5(({_OTHER})::text)::char(20)", "game": _ID}),
    (
        "circles.GameDay",
        {"id": _ID, "circle": _ID, "state": "CASE WHEN n < 30 THEN 'playing' ELSE 'over' END"},
    ),
    ("circles.DayTable", {"game": _ID, "day": _ID}),
    (
        "seeks.Seek",
        {
            "user": "n",
            "game": f"CASE WHEN n BETWEEN 10 AND 30 THEN {_ID} END",
            "due_at": _LATER,
            "setback": "CASE WHEN n > 31 THEN 'ran_out' ELSE '' END",
        },
    ),
]
_BLANKS = {"DateTimeField": _PAST, "DateField": "current_date", "BooleanField": "false"}
_ARGUMENTS = {"timestamp with time zone": "now()", "text": "md5('33')::char(20)"}


def complaints() -> Iterator[str]:
    for label, columns in _FILLS:
        _fill(apps.get_model(label), columns)
    _rows("ANALYZE")
    large = {apps.get_model(label)._meta.db_table for label, _ in _FILLS}
    for query in every_query():
        for scan in _scans(_generic_plan(query)):
            table, name = scan["Relation Name"], query.write.__qualname__
            read = scan["Actual Loops"] * (
                scan["Actual Rows"] + scan.get("Rows Removed by Filter", 0)
            )
            if table in _ALWAYS_SMALL:
                continue
            if table not in large:
                yield f"{name} reads {table}, which tools/plans.py must fill"
            elif scan["Node Type"] == "Seq Scan" or read > MOST_READ:
                yield f"{name} reads {read} rows of {table} by {scan['Node Type']}"


def every_query() -> list[Prepared]:
    for package in ("accounts", "games"):
        for module in pkgutil.walk_packages(import_module(package).__path__, f"{package}."):
            if not module.name.endswith("__main__") and ".bots." not in module.name:
                import_module(module.name)
    Game.with_id(Game.objects.all()[0].id).seated  # noqa: B018  (`rows_where` makes these when asked)
    return [one for one in gc.get_objects() if type(one) is Prepared]


def _fill(model: Any, given: dict[str, str]) -> None:
    columns, values = {}, []
    for field in model._meta.concrete_fields:
        if field.name in given:
            columns[field.column] = given[field.name]
        elif not (field.null or field.primary_key):
            if (default := field.get_default()) is None:
                columns[field.column] = _BLANKS.get(field.get_internal_type(), "0")
            else:
                columns[field.column] = "%s"
                values.append(field.get_db_prep_save(default, connection))
    names = ", ".join(map(connection.ops.quote_name, columns))
    rows = f"SELECT {', '.join(columns.values())} FROM generate_series(1, {ROWS}) n"
    _rows(f"INSERT INTO {model._meta.db_table} ({names}) {rows}", *values)


@transaction.atomic
def _generic_plan(query: Prepared) -> Any:
    wanted = inspect.signature(query.write).parameters.values()
    sql = query.sql(sum(2 if one.kind is one.VAR_POSITIONAL else 1 for one in wanted))
    _rows(f"SET LOCAL plan_cache_mode = force_generic_plan; PREPARE checked AS {sql}")
    ((types,),) = _rows(
        "SELECT parameter_types::text[] FROM pg_prepared_statements WHERE name = 'checked'"
    )
    arguments = ", ".join(_ARGUMENTS.get(name, "34") for name in types)
    ((plans,),) = _rows(
        f"EXPLAIN (ANALYZE, FORMAT JSON) EXECUTE checked {f'({arguments})' if types else ''}"
    )
    _rows("DEALLOCATE checked")
    return plans[0]["Plan"]


def _scans(node: Any) -> Iterator[Any]:
    if "Relation Name" in node:
        yield node
    for child in node.get("Plans", ()):
        yield from _scans(child)


def _rows(sql: str, *values: Any) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(sql, values or None)
        return cursor.fetchall() if cursor.description else []
