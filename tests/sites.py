"""Real running sites for tests."""

import fcntl
import json
import os
import shutil
import sqlite3
import subprocess
from contextlib import closing, contextmanager
from functools import cache

from sleepingqueens.runtime.web.static_files import digest
from tools.servers import addresses
from tools.stack import ROOT, Stack

ON_SERVERS = bool(os.environ.get("DATABASE_URL"))
SETTINGS = {"DJANGO_SETTINGS_MODULE": "tests.site_settings"}
# Each piece of code runs in a fork, and so starts as fresh as it would in a new process.
CONSOLE = """
import contextlib, io, json, os, sys, traceback
import tests.helpers, tests.positions
for line in sys.stdin:
    if not os.fork():
        printed, error = io.StringIO(), ""
        try:
            with contextlib.redirect_stdout(printed):
                exec(json.loads(line), dict(globals()))
        except BaseException:
            error = traceback.format_exc()
        print(json.dumps([printed.getvalue(), error]), flush=True)
        os._exit(0)
    os.wait()
"""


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
    site = Stack(folder, SETTINGS)
    (folder / "data").mkdir(mode=0o700)
    shutil.copy(empty_database(), folder / "data")
    return site


@cache
def _empty_postgres_database(postgres):
    address = postgres.new_database()
    Stack(postgres.data.parent / "empty", {"DATABASE_URL": address}).manage("migrate")
    return address.rpartition("/")[2]


def site_on_servers(folder, real_servers):
    """Migrated, and not started."""
    empty = _empty_postgres_database(real_servers[0])
    return Stack(folder, SETTINGS | addresses(*real_servers, like=empty))


def new_site(folder, request, on_servers=ON_SERVERS):
    """On the same kind of database and broker as the rest of this run, unless told."""
    if on_servers:
        return site_on_servers(folder, request.getfixturevalue("real_servers"))
    return embedded_site(folder)


@contextmanager
def console_kept_open(site):
    """So that `site.python` need not load Django each time."""

    def python(code):
        print(json.dumps(code), file=console.stdin, flush=True)
        printed, error = json.loads(console.stdout.readline())
        if error:
            raise RuntimeError(printed + error)
        return printed.strip()

    command = [*site.command, "shell", "--verbosity", "0", "--command", CONSOLE]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=site.env, cwd=site.folder, **pipes) as console:
        site.python = python
        yield


def remember_data(site):
    """Returns what puts a running embedded site's data back to how it is now."""
    path, kept = site.folder / "data/db.sqlite3", sqlite3.connect(":memory:")
    with closing(sqlite3.connect(path, timeout=30)) as live:
        live.backup(kept)

    def put_back():
        with closing(sqlite3.connect(path, timeout=30)) as live:
            kept.backup(live)

    return put_back
