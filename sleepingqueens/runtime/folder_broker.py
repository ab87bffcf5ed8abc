"""The embedded broker: kombu's folder transport, with each message written and taken atomically.

The stock channel lets a worker pick up a file that is still being written, and the parse error
stops the worker. The stock transport polls; here a sender wakes the workers.
"""

import select
import socket
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from queue import Empty
from typing import Any
from uuid import uuid4

from celery import signals
from kombu.transport import filesystem
from kombu.utils.json import dumps, loads

from .processes import loopback

WORKERS = "workers"  # the folder in which each worker notes its port
LOOK_SECONDS = 2  # in case a datagram was lost


class Channel(filesystem.Channel):
    def _folder(self, queue: str) -> Path:
        folder = Path(self.data_folder_in) / queue
        if not folder.is_dir():
            folder.mkdir(parents=True, exist_ok=True)
        return folder

    def _put(self, queue: str, payload: Any, **kwargs: Any) -> None:  # type: ignore[override]
        draft = self._folder(queue) / f"{time.time_ns()}-{uuid4().hex}.draft"
        try:
            draft.write_text(dumps(payload))
        except OSError:  # a full disk
            draft.unlink(missing_ok=True)
            raise
        draft.rename(draft.with_suffix(".msg"))
        loopback.send(Path(self.data_folder_in, WORKERS), b".")

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        for path in sorted(p for p in self._folder(queue).iterdir() if p.suffix == ".msg"):
            try:
                text = path.read_text()
                path.unlink()  # only one worker's unlink succeeds
                return loads(text)
            except (FileNotFoundError, ValueError):
                continue  # taken, or cut short by a power failure: the sweep covers it
        raise Empty

    def _queue_bind(self, *args: Any) -> None:
        """Tasks are addressed straight to their queue, so there is no routing table to keep."""

    def get_table(self, exchange: str) -> list[Any]:
        return []

    def _size(self, queue: str) -> int:
        return sum(1 for _ in self._folder(queue).glob("*.msg"))


class Transport(filesystem.Transport):
    Channel = Channel

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._open = ExitStack()
        self._bell: socket.socket | None = None
        self._is_stopping = False

    def drain_events(self, connection: Any, timeout: float | None = None, **more: Any) -> None:
        assert self.client and self.client.transport_options and self.cycle
        if self._bell is None:
            signs = Path(self.client.transport_options["data_folder_in"], WORKERS)
            self._bell = self._open.enter_context(loopback.listening(signs))
            signals.worker_shutting_down.connect(self._stop_waiting)
        until = time.monotonic() + (float("inf") if timeout is None else timeout)
        while not self._is_stopping:
            with suppress(BlockingIOError):  # drain wake-ups first, so none is missed
                while self._bell.recv(1):
                    pass
            with suppress(Empty):
                self.cycle.get(self._deliver, timeout=timeout)
                return
            left = until - time.monotonic()
            if left <= 0:
                break
            select.select([self._bell], [], [], min(left, LOOK_SECONDS))
        raise TimeoutError

    def _stop_waiting(self, **about: Any) -> None:
        """Or a worker that is told to stop would sit out this wait, and one more."""
        self._is_stopping = True
        if self._bell:
            self._bell.sendto(b".", self._bell.getsockname())

    def close_connection(self, connection: Any) -> None:
        self._open.close()
        self._bell = None
        super().close_connection(connection)
