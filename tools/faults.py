"""Hangs and a full disk, for processes that we started. Each is undone at the end of its block."""

import resource
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

import psutil
import psycopg

from .stack import Stack, wait_for

_FREEZE_WITH_THE_LOCK = """
import os, signal
from django.db import transaction
from games.services.ledger import Ledger
from sleepingqueens.startup import prepare_to_serve
prepare_to_serve()
with transaction.atomic():
    Ledger.locked()
with transaction.atomic():
    Ledger.locked()
    os.kill(os.getpid(), signal.SIGSTOP)
"""


@contextmanager
def frozen(processes: Sequence[psutil.Process]) -> Iterator[None]:
    try:
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.suspend()
        yield
    finally:
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.resume()


@contextmanager
def full_disk(processes: Sequence[psutil.Process]) -> Iterator[None]:
    """They can write to no file, and the real disk is left alone."""
    soft, hard = resource.getrlimit(resource.RLIMIT_FSIZE)
    try:
        for process in processes:
            process.rlimit(resource.RLIMIT_FSIZE, (0, hard))
        yield
    finally:
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.rlimit(resource.RLIMIT_FSIZE, (soft, hard))


@contextmanager
def worker_frozen_with_the_stats_lock(site: Stack) -> Iterator[None]:
    site.start("frozen", "shell", "--verbosity", "0", "--command", _FREEZE_WITH_THE_LOCK)
    try:
        holder = psutil.Process(site.processes["frozen"].pid)
        wait_for(lambda: holder.status() == psutil.STATUS_STOPPED, what="it to freeze")
        yield
    finally:
        site.kill("frozen")
        del site.processes["frozen"]


def stats_lock_comes_free(site: Stack) -> bool:
    with psycopg.connect(site.env["DATABASE_URL"]) as connection:
        connection.execute("SET LOCAL lock_timeout = '30s'")
        with suppress(psycopg.errors.LockNotAvailable):
            return bool(connection.execute("SELECT FROM games_sitestats FOR UPDATE").rowcount)
    return False
