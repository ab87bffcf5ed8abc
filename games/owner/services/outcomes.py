"""Writes down how unattended jobs went, for the checks to read."""

from contextlib import suppress
from datetime import datetime

from django.db import OperationalError
from django.db.models import F
from django.utils import timezone

from games.owner.models import Outcome
from sleepingqueens.runtime.failures import Failure


def note(
    job: str, failure: Failure | None = None, result: str = "", at: datetime | None = None
) -> None:
    """It never fails its job: a mail that has left must not be sent again for want of a note."""
    now = at or timezone.now()
    worked = {"failures": 0, "cause": "", "detail": result, "worked_at": now}
    failed = failure and {
        "failures": F("failures") + 1,
        "cause": failure.cause,
        "detail": failure.detail,
    }
    with suppress(OperationalError):
        Outcome.objects.get_or_create(job=job, defaults={"at": now})
        Outcome.objects.filter(job=job).update(at=now, **(failed or worked))
