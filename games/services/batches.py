"""Long work on a live site goes in short transactions."""

import time
from collections.abc import Callable

from django.db import transaction


def until_done(batch: Callable[[], bool]) -> None:
    """`batch` returns whether there is more. Those who wait for its locks get half the time."""
    while True:
        with transaction.atomic():
            started = time.monotonic()
            if not batch():
                return
        time.sleep(min(1, time.monotonic() - started))
