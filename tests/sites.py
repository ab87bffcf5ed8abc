"""Real running sites for tests."""

import fcntl
import os
import shutil
import sqlite3
from contextlib import closing
from functools import cache

from sleepingqueens.runtime.web.static_files import digest
from tools.servers import addresses
from tools.stack import ROOT, Stack

ON_SERVERS = bool(os.environ.get("DATABASE_URL"))


@cache
def empty_database():
    """Migrating takes longer than most tests, so it is done once for each state of the migrations."""
    apps = (ROOT / "accounts", ROOT / "games")
    sources = sorted(path for app in apps for path in app.glob("**/migrations/*.py"))
    folder = ROOT / ".pytest_cache" / f"database-{digest([ROOT / 'requirements.txt', *sources])}"
    site = Stack(folder)
    with (folder / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # the other test process may be making it
        if not (folder / "done").exists():
            site.manage("migrate")
            (folder / "done").touch()
    return folder / "data/db.sqlite3"


def embedded_site(folder):
    """Migrated, and not started."""
    site = Stack(folder)
    (folder / "data").mkdir(mode=0o700)
    shutil.copy(empty_database(), folder / "data")
    return site


def new_site(folder, request, on_servers=ON_SERVERS):
    """On the same kind of database and broker as the rest of this run, unless told."""
    if on_servers:
        return Stack(folder, addresses(*request.getfixturevalue("real_servers")))
    return embedded_site(folder)


def remember_data(site):
    """Returns what puts a running embedded site's data back to how it is now."""
    path, kept = site.folder / "data/db.sqlite3", sqlite3.connect(":memory:")
    with closing(sqlite3.connect(path, timeout=30)) as live:
        live.backup(kept)

    def put_back():
        with closing(sqlite3.connect(path, timeout=30)) as live:
            kept.backup(live)

    return put_back
