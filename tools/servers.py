"""Throwaway PostgreSQL and Redis servers on the loopback address.

`python -m tools.servers COMMAND…` runs a command with DATABASE_URL and REDIS_URL pointing at them.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import uuid4

import psutil
import psycopg
import redis

from .stack import free_port, wait_for


def postgres_programs() -> Path | None:
    found = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")), shutil.which("initdb")]
    return next((Path(path).resolve().parent for path in found if path), None)


def pgbouncer_program() -> str | None:
    return shutil.which("pgbouncer") or shutil.which("/usr/sbin/pgbouncer")


def are_installed() -> bool:
    return bool(postgres_programs() and shutil.which("redis-server"))


class Postgres:
    def __init__(self, folder: Path) -> None:
        self.data, self.port = folder / "postgres", free_port()
        self.user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
        if self.user:
            shutil.chown(folder, self.user)
        self._run(
            "initdb",
            "--username=postgres",
            "--auth=trust",
            "--encoding=UTF8",
            "--locale=C.UTF-8",
            "--no-sync",
        )
        self.start()

    def start(self) -> None:
        options = f"-p {self.port} -h 127.0.0.1 -k {self.data} -N 200"
        self._run("pg_ctl", "start", "--wait", "-o", options, "-l", str(self.data / "log"))

    def stop(self) -> None:
        self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def processes(self) -> list[psutil.Process]:
        first = psutil.Process(int((self.data / "postmaster.pid").read_text().split()[0]))
        return [first, *first.children()]

    def new_database(self, like: str = "template1") -> str:
        name, server = f"queens_{uuid4().hex[:8]}", f"postgres://postgres@127.0.0.1:{self.port}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {like}")
        return f"{server}/{name}"

    def _run(self, program: str, *arguments: str) -> None:
        command = [f"{postgres_programs()}/{program}", "-D", str(self.data), *arguments]
        subprocess.run(
            command, user=self.user, cwd=self.data.parent, check=True, stdout=subprocess.DEVNULL
        )


class Redis:
    def __init__(self, folder: Path) -> None:
        self.folder, self.port = folder, free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.start()

    def start(self) -> None:
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen(command, cwd=self.folder, stdout=subprocess.DEVNULL)
        wait_for(self._answers, what="Redis")

    def flush(self) -> None:
        redis.Redis.from_url(self.url).flushall()

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()

    def _answers(self) -> bool:
        with suppress(redis.ConnectionError):
            return bool(redis.Redis.from_url(self.url).ping())
        return False


@contextmanager
def pgbouncer(postgres: Postgres, database_url: str) -> Iterator[str]:
    """Pools by transaction, and resets the session after each, so that relying on one shows."""
    port = free_port()
    config = postgres.data.parent / f"pgbouncer-{port}.ini"
    config.write_text(
        f"[databases]\n* = host=127.0.0.1 port={postgres.port} user=postgres\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
        "auth_type = any\npool_mode = transaction\nserver_reset_query_always = 1\n"
    )
    url = database_url.replace(f":{postgres.port}/", f":{port}/")

    def answers() -> bool:
        with suppress(psycopg.OperationalError), psycopg.connect(url):
            return True
        return False

    command = [pgbouncer_program() or "pgbouncer", "--quiet", str(config)]
    with subprocess.Popen(command, user=postgres.user) as process:
        try:
            wait_for(answers, what="PgBouncer")
            yield url
        finally:
            process.kill()


@contextmanager
def running() -> Iterator[tuple[Postgres, Redis]]:
    with tempfile.TemporaryDirectory(prefix="queens-servers-") as folder:
        postgres = Postgres(Path(folder))
        try:
            broker = Redis(Path(folder))
            try:
                yield postgres, broker
            finally:
                broker.stop()
        finally:
            with suppress(subprocess.CalledProcessError):
                postgres.stop()


def addresses(postgres: Postgres, broker: Redis, like: str = "template1") -> dict[str, str]:
    broker.flush()
    return {"DATABASE_URL": postgres.new_database(like), "REDIS_URL": broker.url}


if __name__ == "__main__":
    with running() as servers:
        status = subprocess.run(sys.argv[1:], env=os.environ | addresses(*servers)).returncode
    sys.exit(status)
