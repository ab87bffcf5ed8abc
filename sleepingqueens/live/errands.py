"""Database work for the sockets, which may not wait on the event loop."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any

from django.conf import settings
from django.db import DatabaseError, close_old_connections
from django.utils.module_loading import import_string

log = logging.getLogger(__name__)


class Lane:
    """A few threads, so that browsers coming back all at once take few database connections."""

    def __init__(self, name: str, threads: int) -> None:
        self._threads = ThreadPoolExecutor(threads, name)

    def run(self, work: Callable[..., Any], *arguments: object) -> "asyncio.Future[Any]":
        """Gives None if the work fails. The page then asks for itself, and is told why."""
        loop = asyncio.get_running_loop()
        return loop.run_in_executor(self._threads, _attempt, work, *arguments)


@cache
def named(setting: str) -> Any:
    return import_string(getattr(settings, setting))


def _attempt(work: Callable[..., Any], *arguments: object) -> Any:
    try:
        return work(*arguments)
    except DatabaseError:
        return None
    except Exception:
        log.exception("Work for a socket failed")
        return None
    finally:
        close_old_connections()
