"""The cache that holds the rate limits."""

import time
from collections.abc import Callable
from itertools import count
from typing import Any

from django.core.cache.backends.db import DatabaseCache
from django.db import OperationalError, connection, transaction

PATIENCE_SECONDS = 25  # allauth's locks lapse after ten


class PatientCache(DatabaseCache):
    """allauth takes a lock with `add`, waits a second, and then counts the request as too many."""

    def add(self, key: str, *args: Any, **kwargs: Any) -> bool:
        stop = time.monotonic() + (PATIENCE_SECONDS if key.endswith(":lock") else 0)
        tries = count(1)
        while not super().add(key, *args, **kwargs):
            if time.monotonic() >= stop:
                return False
            if next(tries) % 10 == 0:
                # If the disk filled up under the holder, it could not let go. Then this fails too.
                self.set("waiting", time.time())
            time.sleep(0.03)
        return True

    def _base_set(self, *args: Any) -> bool:
        """Django takes any error for a key that is taken. A failing database must be heard of."""
        failures: list[OperationalError] = []

        def noting(execute: Callable[..., Any], *query: Any) -> Any:
            try:
                return execute(*query)
            except OperationalError as error:
                failures.append(error)
                raise

        # With a transaction of our own, the commit is outside Django's `except`.
        with transaction.atomic(), connection.execute_wrapper(noting):
            is_stored: bool = super()._base_set(*args)  # type: ignore[misc]
            if failures:
                raise failures[0]
        return is_stored
