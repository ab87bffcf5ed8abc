"""Hangs and a full disk, for processes that we started. Each is undone at the end of its block."""

import resource
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import psycopg

from .stack import Stack, wait_for

_ENDINGS = 0x5155_4545_4E54  # the lock's key, from games/play/services/locks.py
OWN_MOUNTS = ["unshare", "--map-root-user", "--mount"]
_FREEZE_WITH_THE_LOCK = """
import os, signal
from django.db import transaction
from games.play.services.locks import lock_endings
from sleepingqueens.runtime.processes.startup import prepare_to_serve
prepare_to_serve()
with transaction.atomic():
    lock_endings()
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
            return bool(connection.execute("SELECT pg_advisory_xact_lock(%s)", [_ENDINGS]).rowcount)
    return False


def serve_on_a_small_disk(site: Stack) -> Path:
    """On a copy of its data, in a file system that only it has mounted. Returns our way there."""
    mount = (
        'cd "$SQ_DATA_DIR" && mount -t tmpfs -o size=32m tmpfs "$SQ_DATA_DIR"'
        ' && cp -a . "$SQ_DATA_DIR" && cd / && exec "$@"'
    )
    site.command = [*OWN_MOUNTS, "sh", "-c", mount, "sh", *site.command]
    return Path(f"/proc/{site.serve().processes['serve'].pid}/root{site.env['SQ_DATA_DIR']}")


@contextmanager
def filled_up(small_disk: Path) -> Iterator[None]:
    ballast = small_disk / "ballast"
    with ballast.open("wb", buffering=0) as file, suppress(OSError):
        for _ in range(33):
            file.write(bytes(2**20))
    try:
        yield
    finally:
        ballast.unlink()
