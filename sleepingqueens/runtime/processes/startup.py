"""What the long-running commands check and set up before they start."""

import logging
import socket
from argparse import ArgumentParser

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from sleepingqueens.runtime import hooks
from sleepingqueens.runtime.database import migrating

from . import probes, watchdog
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


def require_migrated_database() -> None:
    require_database()
    if not migrating.is_up_to_date():
        raise CommandError("The database is not up to date. Run `migrate` first.")
    connection.close()


def guard_process() -> bool:
    """For a process that runs for good: it ends with its supervisor, or when it hangs.

    Returns whether there is a supervisor.
    """
    supervised = follow_supervisor()
    watchdog.start(supervised=supervised, is_excused=probes.database_is_away)
    return supervised


def prepare_to_serve() -> None:
    """In a web process or a worker."""
    make_private(settings.DATA_DIR)
    for warning in filter(None, hooks.start_warnings()):
        logging.getLogger(__name__).warning(warning)
    hooks.read_site_keys()
    settings.SHORT_TRANSACTIONS = True
