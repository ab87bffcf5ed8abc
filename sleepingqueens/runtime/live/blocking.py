"""Database work for the sockets, which may not wait on the event loop."""

import asyncio
import logging
from collections.abc import Callable
from typing import Any

from django.db import DatabaseError, close_old_connections

from sleepingqueens.runtime.web.threads import ThreadQueue

log = logging.getLogger(__name__)


def run(
    threads: ThreadQueue, work: Callable[..., Any], *arguments: object
) -> "asyncio.Future[Any]":
    """Gives None if the work fails. The page then asks for itself, and is told why."""
    return threads.run(_attempt, work, *arguments)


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
