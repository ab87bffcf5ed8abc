"""Whether the site is keeping up."""

import os
from typing import Any

from django.conf import settings
from django.db import DatabaseError
from django.db.models import Min
from django.utils import timezone

from games.models import Game, Nudge
from sleepingqueens.live.relay import redis_client

LATE_SECONDS = 60


def health() -> dict[str, Any]:
    late = _seconds_late()
    broker = _broker_is_up()
    status = "down" if late is None else "ok" if broker and late < LATE_SECONDS else "degraded"
    return {
        "status": status,
        "database": "down" if late is None else "ok",
        "broker": "ok" if broker else "down",
        "oldest_due_seconds": late,
    }


def _seconds_late() -> float | None:
    now = timezone.now()
    try:
        due = [rows.filter(due_at__lte=now) for rows in (Game.objects.all(), Nudge.objects.all())]
        oldest = min(rows.aggregate(at=Min("due_at"))["at"] or now for rows in due)
    except DatabaseError:
        return None
    return float(round((now - oldest).total_seconds(), 1))


def _broker_is_up() -> bool:
    if not settings.REDIS_URL:
        return os.access(settings.DATA_DIR, os.W_OK)
    from redis import RedisError

    try:
        return bool(redis_client().ping())
    except RedisError:
        return False
