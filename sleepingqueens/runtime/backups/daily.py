"""Makes the day's backup, proves it, copies it away, and removes those that are outdated."""

import atexit
import fcntl
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import IO

from django.conf import settings
from django.db import connection
from django.utils import timezone

from sleepingqueens.runtime import settings_file
from sleepingqueens.runtime.failures import Failure
from sleepingqueens.runtime.processes import heavy_work

from . import keeping, places

LONGEST_STEP_SECONDS = 6 * 3600


@contextmanager
def alone() -> Iterator[IO[str] | None]:
    """The data folder's lock for this work, or None if another worker has it."""
    try:
        settings.DATA_DIR.mkdir(parents=True, exist_ok=True)
        lock = (settings.DATA_DIR / "backups.lock").open("w")
    except OSError as error:
        raise Failure("not_written", error) from error
    with lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            yield None
        else:
            yield lock


def newest(site: str) -> Path:
    names = keeping.dailies(_names_here(), site)
    past = [name for name, day in names.items() if day <= _today()]
    return places.here().path / past[-1]


def is_due(site: str) -> bool:
    return _today() not in keeping.dailies(_names_here(), site).values()


def make(site: str, lock: IO[str]) -> Path:
    """It is restored into a scratch database first, so each file in the folder has been proved."""
    scratch = settings.DATA_DIR / "backup-scratch"
    draft = scratch / keeping.name_at(timezone.now(), site)
    shutil.rmtree(scratch, ignore_errors=True)  # a crash may have left it
    try:
        _make_room()
        scratch.mkdir()
        places.here().path.mkdir(exist_ok=True)
        own = os.environ | {"SQ_DATA_DIR": str(settings.DATA_DIR)}
        _run("backup", draft, own, lock, or_else="not_written")
        other = {"SQ_DATA_DIR": str(scratch), "SQ_SETTINGS": os.devnull}
        _run("restore", draft, settings_file.without_settings() | other, lock, or_else="not_proved")
        for file in scratch.glob("db.sqlite3*"):
            file.unlink()
        places.here().put(draft)
        return places.here().path / draft.name
    except OSError as error:
        raise Failure("not_written", error) from error
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def remove_outdated() -> None:
    names = _names_here()
    old = keeping.outdated(keeping.dailies(names), _today())
    for name in old + keeping.outdated_upgrades(names, _today()):
        places.here().remove(name)


def copy_away(file: Path, place: places.Folder | places.Remote, site: str) -> None:
    """The copies age by themselves, so a machine that has lost its backups removes none."""
    sizes = place.sizes()
    if sizes.get(file.name) != file.stat().st_size:
        place.put(file)
    for name in keeping.outdated(keeping.dailies({*sizes, file.name}, site), _today()):
        place.remove(name)


def bytes_needed() -> int:
    """For the scratch database, its journal, and the backup itself."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SELECT pg_database_size(current_database())")
        else:
            cursor.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
        return 3 * int(cursor.fetchone()[0]) + places.RESERVE


def _make_room() -> None:
    """The oldest backups give way, but only if that is enough, and never the newest."""
    lacking = bytes_needed() - shutil.disk_usage(settings.DATA_DIR).free
    sizes = _names_here()
    spare = list(keeping.dailies(sizes))[:-1]
    if lacking > sum(sizes[name] for name in spare):
        raise Failure("no_room", settings.DATA_DIR)
    for name in spare:
        if lacking > 0:
            places.here().remove(name)
            lacking -= sizes[name]


def _run(command: str, file: Path, env: dict[str, str], lock: IO[str], *, or_else: str) -> None:
    """In a process that gives way to the games, and takes its memory with it."""
    program = ["nice", sys.executable, "-m", "sleepingqueens", command, str(file)]
    heavy_work.wait_for_the_compiler()
    with subprocess.Popen(
        program,
        env=env,
        cwd=settings.PACKAGE_DIR.parent,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        pass_fds=[lock.fileno()],  # if this worker is killed, the next waits for its child
        text=True,
    ) as child:
        atexit.register(child.kill)
        try:
            said = child.communicate(timeout=LONGEST_STEP_SECONDS)[1]
        except subprocess.TimeoutExpired:
            child.kill()
            raise Failure(or_else, f"{command} hangs") from None
        finally:
            atexit.unregister(child.kill)
    if child.returncode < 0:  # as when memory runs out
        raise Failure(or_else, f"{command} was killed by signal {-child.returncode}")
    if child.returncode:
        raise Failure(or_else, said.strip().rpartition("\n")[2])


def _names_here() -> dict[str, int]:
    return places.here().sizes() if places.here().path.is_dir() else {}


def _today() -> date:
    return timezone.now().date()
