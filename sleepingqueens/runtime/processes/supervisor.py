"""Keeps the web server, the workers and the scheduler running. It loads no Django, to stay small.

`serve` becomes this program: python -m sleepingqueens.runtime.processes.supervisor SOCKET_FD ADDRESS WEB_PROCESSES [NOTE]
WEB_PROCESSES ends in + if there may be one more during a rush.
"""

import logging
import os
import signal
import socket
import subprocess
import sys
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from sleepingqueens.runtime.logs import JsonFormatter

from .rush import Rush

STOP_SECONDS = 8
LOOK_SECONDS = 0.5
FROZEN_SECONDS = 15  # a child's watchdog writes to us every second
STARTING_SECONDS = 60
LOADING_SECONDS = 15  # a process that has just started is busy with that
_ONE_WORKER = [["worker", "--scheduler"]]  # a small site saves a process's memory
_TWO_WORKERS = [["worker", "--queue", "bots"], ["worker", "--queue", "clock", "--scheduler"]]
log = logging.getLogger("sleepingqueens.runtime.processes.supervisor")


@dataclass
class Child:
    arguments: list[str]
    fds: tuple[int, ...] = ()
    process: "subprocess.Popen[bytes]" = field(init=False)
    started: float = field(init=False)
    pause: float = 0
    line: socket.socket = field(init=False)
    patience: float = field(init=False)  # counts down at each check, so a suspend costs none
    busy: int = 0  # percent of a core

    def __post_init__(self) -> None:
        self.start()

    def start(self) -> None:
        self.started, self.patience = time.monotonic(), STARTING_SECONDS
        self.line, theirs = socket.socketpair()  # closes when we die, however we die
        self.line.setblocking(False)
        with theirs:
            self.process = subprocess.Popen(
                [sys.executable, "-m", "sleepingqueens", *self.arguments],
                stdin=theirs.fileno(),
                pass_fds=self.fds,
                env=os.environ | {"SQ_SUPERVISED": "1"},
            )

    def keep_running(self) -> None:
        lived = time.monotonic() - self.started
        if self.process.poll() is None:
            self._kill_if_frozen()
        elif lived >= self.pause:
            code = self.process.returncode
            log.warning("Restarting %s, which ended with %s", self.arguments, code)
            self.pause = 0 if lived > 20 else min(5, 2 * self.pause + 1)
            self.line.close()
            self.start()

    def _kill_if_frozen(self) -> None:
        self.patience -= LOOK_SECONDS
        with suppress(OSError):
            if said := self.line.recv(4096):
                self.patience = FROZEN_SECONDS
                self.busy = said[-1] if time.monotonic() - self.started > LOADING_SECONDS else 0
        if self.patience <= 0:
            log.warning("Killing %s, which is frozen", self.arguments)
            self.process.kill()
            self.patience = FROZEN_SECONDS


def follow_supervisor() -> bool:
    """In a child: stop when the supervisor is gone, so that nothing is left holding the port.

    Returns whether there is a supervisor.
    """

    def wait() -> None:
        with suppress(ConnectionError):
            os.read(0, 1)
        os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(STOP_SECONDS)
        os._exit(1)

    supervised = bool(os.environ.pop("SQ_SUPERVISED", None))
    if supervised:
        threading.Thread(target=wait, daemon=True).start()
    return supervised


def supervise(
    socket_fd: int, address: str, web_processes: int, note: str = "", *, may_grow: bool
) -> None:
    stopping = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda *_: stopping.set())
    new_web = partial(Child, ["web", "--fd", str(socket_fd)], (socket_fd,))
    webs, rush = [new_web() for _ in range(web_processes)], Rush()
    workers = list(map(Child, _ONE_WORKER if web_processes == 1 else _TWO_WORKERS))
    print(f"Sleeping Queens is at {address}  (Ctrl+C stops it)", flush=True)
    if note:  # as bytes, since a QR code's blocks are not in every terminal's encoding
        sys.stdout.buffer.write(f"{note}\n".encode(sys.stdout.encoding, "replace"))
        sys.stdout.flush()
    while not stopping.wait(LOOK_SECONDS):
        for child in webs + workers:
            child.keep_running()
        rush.note(sum(web.busy for web in webs) if may_grow else 0, LOOK_SECONDS)
        if len(webs) < web_processes + rush.is_on:
            log.info("The site is busy, so a second web process starts")
            webs.append(new_web())
        elif len(webs) > web_processes + rush.is_on:
            log.info("The site is quiet again, so the second web process stops")
            _stop([webs.pop()])
    _stop(webs + workers)


def _stop(children: list[Child]) -> None:
    for child in children:
        child.process.terminate()
    deadline = time.monotonic() + STOP_SECONDS
    for child in children:
        try:
            child.process.wait(max(0, deadline - time.monotonic()))
        except subprocess.TimeoutExpired:
            child.process.kill()
            child.process.wait()
        child.line.close()


if __name__ == "__main__":
    logging.basicConfig(level=logging.INFO)
    logging.root.handlers[0].setFormatter(JsonFormatter())
    count, plus, _ = sys.argv[3].partition("+")
    supervise(int(sys.argv[1]), sys.argv[2], int(count), *sys.argv[4:5], may_grow=bool(plus))
