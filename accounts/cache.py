"""The cache that holds the rate limits."""

import time
from typing import Any

from django.core.cache.backends.db import DatabaseCache

PATIENCE_SECONDS = 25  # allauth's locks lapse after ten


class PatientCache(DatabaseCache):
    """allauth takes a lock with `add`, waits a second, and then counts the request as too many."""

    def add(self, key: str, *args: Any, **kwargs: Any) -> bool:
        stop = time.monotonic() + (PATIENCE_SECONDS if key.endswith(":lock") else 0)
        while not super().add(key, *args, **kwargs):
            if time.monotonic() >= stop:
                return False
            time.sleep(0.03)
        return True
