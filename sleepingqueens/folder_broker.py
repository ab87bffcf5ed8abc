"""The embedded broker: kombu's folder transport, with each message written and taken atomically.

The stock channel lets a worker pick up a file that is still being written, and the parse error
stops the worker.
"""

import time
from pathlib import Path
from queue import Empty
from typing import Any
from uuid import uuid4

from kombu.transport import filesystem
from kombu.utils.json import dumps, loads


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
    polling_interval = 0.02
