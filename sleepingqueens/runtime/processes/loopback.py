"""Datagrams between one machine's processes. A listener leaves a file named for its port."""

import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_HERE = "127.0.0.1"


def send(signs: Path, data: bytes) -> None:
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as sender:
        for port in _ports(signs):
            sender.sendto(data, (_HERE, port))


@contextmanager
def listening(signs: Path) -> Iterator[socket.socket]:
    signs.mkdir(parents=True, exist_ok=True)
    _forget_the_dead(signs)
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as listener:
        listener.bind((_HERE, 0))
        listener.setblocking(False)
        sign = signs / str(listener.getsockname()[1])
        sign.touch()
        try:
            yield listener
        finally:
            sign.unlink(missing_ok=True)


def _ports(signs: Path) -> list[int]:
    with suppress(FileNotFoundError):
        return [int(name) for name in os.listdir(signs) if name.isdecimal()]  # noqa: PTH208
    return []


def _forget_the_dead(signs: Path) -> None:
    for port in _ports(signs):
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            try:
                probe.bind((_HERE, port))
            except OSError:
                continue  # still in use
        (signs / str(port)).unlink(missing_ok=True)
