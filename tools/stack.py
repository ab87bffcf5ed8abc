"""Runs the real site as processes on this machine, for tests, benchmarks and the drill."""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self, TypeVar

import psutil
import requests

ROOT = Path(__file__).parents[1]
_OURS = ("SQ_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL", "DJANGO_")
T = TypeVar("T")


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def wait_for(condition: Callable[[], T | None], *, seconds: float = 60, what: str = "") -> T:
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(requests.ConnectionError):
            if found := condition():
                return found
        time.sleep(0.05)
    raise TimeoutError(f"Waited {seconds} s for {what or condition}")


class Stack:
    """A site with a data folder of its own. It stops only the processes that it started."""

    def __init__(
        self, folder: Path, env: Mapping[str, str] | None = None, command: Sequence[str] = ()
    ) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.folder, self.port = folder, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.command = list(command or [sys.executable, str(ROOT / "manage.py")])
        self.env = {k: v for k, v in os.environ.items() if not k.startswith(_OURS)}
        self.env |= {"SQ_DATA_DIR": str(folder / "data"), "SQ_SETTINGS": os.devnull}
        self.env |= {"SQ_BOT_DELAY": "0", "SQ_BACKUPS": "off", **(env or {})}
        self.log = folder / "log.txt"
        self.processes: dict[str, subprocess.Popen[bytes]] = {}
        self._commands: dict[str, tuple[tuple[str, ...], dict[str, str]]] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.stop()

    def serve(self, *options: str) -> Self:
        self.start("serve", "serve", "--port", str(self.port), *options)
        self.wait_until_up(self.url)
        return self

    def scale_out(self) -> list[str]:
        """Two web servers, two workers and a scheduler that share no folder. Returns the URLs."""
        self.manage("migrate")
        ports = [self.port, free_port()]
        layout = {f"web{n}": ("web", "--port", str(port)) for n, port in enumerate(ports)}
        for name, arguments in (layout | {"worker0": ("worker",), "worker1": ("worker",)}).items():
            self.start(name, *arguments, SQ_DATA_DIR=str(self.folder / name), SQ_BASE_URL=self.url)
        self.start("scheduler", "scheduler")
        self.urls = [f"http://127.0.0.1:{port}" for port in ports]
        for url in self.urls:
            self.wait_until_up(url)
        return self.urls

    def start(self, name: str, *arguments: str, **env: str) -> None:
        self._commands[name] = arguments, env
        with self.log.open("ab") as log:
            self.processes[name] = subprocess.Popen(
                [*self.command, *arguments],
                env=self.env | env,
                stdout=log,
                stderr=log,
                cwd=self.folder,
            )

    def kill(self, name: str) -> None:
        self.processes[name].kill()
        self.processes[name].wait()

    def start_again(self, name: str) -> None:
        arguments, env = self._commands[name]
        self.start(name, *arguments, **env)

    def wait_until_up(self, url: str) -> None:
        try:
            wait_for(lambda: requests.get(f"{url}/healthz", timeout=60).ok, what=url)
        except TimeoutError as error:
            raise TimeoutError(self.log.read_text()) from error

    def manage(self, *arguments: str, check: bool = True) -> subprocess.CompletedProcess[str]:
        done = subprocess.run(
            [*self.command, *arguments],
            env=self.env,
            capture_output=True,
            text=True,
            cwd=self.folder,
        )
        if check and done.returncode:
            raise RuntimeError(done.stdout + done.stderr)
        return done

    def python(self, code: str) -> str:
        return self.manage("shell", "--verbosity", "0", "--command", code).stdout.strip()

    def family(self) -> list[psutil.Process]:
        running = [psutil.Process(p.pid) for p in self.processes.values() if p.poll() is None]
        return [member for parent in running for member in (parent, *parent.children(True))]

    def member(self, word: str) -> psutil.Process:
        return next(process for process in self.family() if word in process.cmdline())

    def stop(self) -> None:
        for process in self.processes.values():
            process.terminate()
        for process in self.processes.values():
            try:
                process.wait(15)
            except subprocess.TimeoutExpired:
                process.kill()
                process.wait()
