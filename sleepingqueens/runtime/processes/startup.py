"""What the long-running commands check and set up before they start."""

import logging
import socket
from argparse import ArgumentParser
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from sleepingqueens.runtime import hooks
from sleepingqueens.runtime.database import migrating

from . import identity, probes, watchdog
from .file_modes import make_private
from .supervisor import follow_supervisor


def add_address_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 opens it to your network")
    parser.add_argument("--port", type=int, default=8000)


def listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise CommandError("--port must be from 0 to 65535.")
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0]
        raise CommandError(
            f"Cannot listen on {host}:{port}: {cause}. Choose another with --host or --port."
        ) from None


def require_database() -> None:
    """Connect without the pool, which would only say that it timed out."""
    if connection.vendor == "postgresql":
        import psycopg

        try:
            psycopg.connect(**connection.get_connection_params()).close()
        except psycopg.Error as error:
            raise CommandError(f"DATABASE_URL: {str(error).splitlines()[0]}") from None


def require_redis() -> None:
    if settings.REDIS_URL:
        from redis import RedisError

        from sleepingqueens.runtime.live.relay import redis_client

        try:
            redis_client().ping()
        except (RedisError, ValueError) as error:
            raise CommandError(f"REDIS_URL: {error}") from None


def require_site() -> None:
    """Connecting to SQLite would make an empty one."""
    if connection.vendor == "sqlite" and not Path(connection.settings_dict["NAME"]).exists():
        raise CommandError(
            f"There is no site in {settings.DATA_DIR}. Check SQ_DATA_DIR or DATABASE_URL, "
            "or run `migrate` first to make one."
        )
    require_database()


def require_migrated_database() -> None:
    require_site()
    if not migrating.is_up_to_date():
        raise CommandError("The database is not up to date. Run `migrate` first.")
    if not connection.in_atomic_block:
        connection.close()  # a process that runs for good uses other threads from here on


def guard_process() -> bool:
    """For a process that runs for good: it ends with its supervisor, or when it hangs.

    Returns whether there is a supervisor.
    """
    supervised = follow_supervisor()
    if not supervised:  # or `serve` has said it
        logging.getLogger(__name__).info(identity.site_in_words())
    watchdog.start(supervised=supervised, is_excused=probes.database_is_away)
    return supervised


def prepare_to_serve() -> None:
    """In a web process or a worker."""
    make_private(settings.DATA_DIR)
    for warning in filter(None, hooks.start_warnings()):
        logging.getLogger(__name__).warning(warning)
    hooks.read_site_keys()
    settings.SHORT_TRANSACTIONS = True
