"""Whether the site is keeping up. It answers in two seconds, whatever hangs."""

import os
import tempfile
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import connection, transaction
from django.db.models import F, Min
from django.utils import timezone

from games.notifications.models import Nudge
from games.owner.selectors import faults_for_monitors
from games.play.models import Game, Pulse
from sleepingqueens.runtime.live.relay import redis_client
from sleepingqueens.runtime.processes.probes import Probe
from sleepingqueens.runtime.web.bridge import are_queueing

LATE_SECONDS = 60


def health() -> dict[str, Any]:
    database_answer, broker_answer = _lateness_and_faults.ask(), _broker_is_up.ask()
    (late, faults), broker = database_answer() or (None, []), broker_answer()
    keeps_up = late is not None and late < LATE_SECONDS and not (faults or are_queueing())
    return {
        "status": "down" if late is None else "ok" if broker and keeps_up else "degraded",
        "database": "down" if late is None else "ok",
        "broker": "ok" if broker else "down",
        "oldest_due_seconds": late,
        **({"faults": faults} if faults else {}),
    }


@Probe
def _lateness_and_faults() -> tuple[float, list[str]]:
    _try_the_database_with_a_write()
    return seconds_late(), faults_for_monitors()


def seconds_late() -> float:
    now = timezone.now()
    due = [rows.filter(due_at__lte=now) for rows in (Game.objects.all(), Nudge.objects.all())]
    oldest = min(rows.aggregate(at=Min("due_at"))["at"] or now for rows in due)
    return float(round((now - oldest).total_seconds(), 1))


def _try_the_database_with_a_write() -> None:
    """One that is full or read-only still answers reads. A microsecond changes no deadline."""
    if connection.vendor == "sqlite":
        _try_the_disk()  # its log reuses old pages, and so hides a full disk for a while
    with transaction.atomic():
        if Pulse.objects.select_for_update(skip_locked=True).first():
            Pulse.objects.update(at=F("at") + timedelta(microseconds=1))


@Probe
def _broker_is_up() -> bool:
    if settings.REDIS_URL:  # a ping would pass on one that is full or read-only
        return bool(redis_client().set("sleepingqueens.health", 1, ex=10))
    _try_the_disk()
    return True


def _try_the_disk() -> None:
    with tempfile.TemporaryFile(dir=settings.DATA_DIR) as file:
        file.write(os.urandom(64 * 1024))  # room for a move; random, in case the disk compresses
