"""What only a web process knows, for Prometheus. Without a token nothing is loaded or measured."""

import os
import shutil
import time
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from django.conf import settings

from .asgi_types import App, Message, Receive, Scope, Send

if TYPE_CHECKING:
    from prometheus_client import CollectorRegistry, Gauge, Histogram

_SHARED = "PROMETHEUS_MULTIPROC_DIR"
_BUCKETS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.2, 0.5, 1, 2.5, 5)


def share_among_processes(port: int) -> None:
    """For web processes behind one port, any of which may be the one that is asked."""
    if settings.METRICS_TOKEN:
        folder = settings.DATA_DIR / "metrics" / str(port)
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        os.environ[_SHARED] = str(folder)


def timing_moves(pages: App) -> App:
    """From the request's arrival, so the wait for a thread counts."""

    async def timed(scope: Scope, receive: Receive, send: Send) -> None:
        started = time.perf_counter()

        async def note(message: Message) -> None:
            if "status" in message:
                _instruments()[0].observe(time.perf_counter() - started)
            await send(message)

        is_a_move = scope["method"] == "POST" and scope["path"].endswith("/move/")
        await pages(scope, receive, note if is_a_move else send)

    return timed if settings.METRICS_TOKEN else pages


def counting_sockets(hub: App) -> App:
    async def counted(scope: Scope, receive: Receive, send: Send) -> None:
        with _instruments()[1].track_inprogress():
            await hub(scope, receive, send)

    return counted if settings.METRICS_TOKEN else hub


def registry() -> "CollectorRegistry":
    """A new one, to which the caller may add."""
    from prometheus_client import CollectorRegistry

    found, instruments = CollectorRegistry(), _instruments()
    if _SHARED in os.environ:
        _collect_from_all(found)
    else:
        for instrument in instruments:
            found.register(instrument)
    return found


def _collect_from_all(found: "CollectorRegistry") -> None:
    import psutil
    from prometheus_client import multiprocess

    for file in Path(os.environ[_SHARED]).glob("gauge_livesum_*.db"):
        if not psutil.pid_exists(pid := int(file.stem.rpartition("_")[2])):
            multiprocess.mark_process_dead(pid)  # type: ignore[no-untyped-call]
    multiprocess.MultiProcessCollector(found)  # type: ignore[no-untyped-call]


@cache
def _instruments() -> tuple["Histogram", "Gauge"]:
    from prometheus_client import Gauge, Histogram

    return (
        Histogram(
            "sleepingqueens_move_seconds",
            "Time to answer a move, refused ones included",
            buckets=_BUCKETS,
            registry=None,
        ),
        Gauge(
            "sleepingqueens_open_sockets",
            "Browsers that are listening",
            multiprocess_mode="livesum",
            registry=None,
        ),
    )
