"""Long work on a live site goes in short transactions."""

import gc
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from django.db import transaction


@contextmanager
def briefly() -> Iterator[None]:
    """A transaction with no garbage collection, which takes a second among a big site's totals."""
    with ExitStack() as stack:
        if gc.isenabled():
            gc.disable()
            stack.callback(gc.enable)
        with transaction.atomic():
            yield


def until_done(batch: Callable[[], bool]) -> None:
    """`batch` returns whether there is more. Those who wait for its locks get half the time."""
    while True:
        with briefly():
            started = time.monotonic()
            if not batch():
                return
        time.sleep(min(1, time.monotonic() - started))
