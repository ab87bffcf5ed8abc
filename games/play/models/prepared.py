"""Rows by one column, through a prepared query."""

from functools import cache
from typing import Any

from django.db import models

from sleepingqueens.runtime.database.prepared import Prepared


def rows_where(
    model: type[models.Model], *joined: str, column: str, value: str, lock: bool = False
) -> list[Any]:
    """Instances whose `column` is `value`, each with the objects of its `joined` foreign keys."""
    return _query(model, joined, column)(value, lock=lock)


@cache
def _query(model: type[models.Model], joined: tuple[str, ...], column: str) -> Prepared:
    rows = model._default_manager.select_related(*(joined or [None]))
    return Prepared(lambda value: rows.filter(**{column: value}))
