"""Whether the workers answer, and the disk has room."""

import shutil
import time

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _

from games.owner.models import Outcome
from sleepingqueens.celery import QUEUES, app
from sleepingqueens.runtime.backups import daily, places
from sleepingqueens.runtime.failures import Failure

from .verdicts import State, Verdict

TASK = "games.answer"
PATIENCE_SECONDS = 8.0


def worker() -> Verdict:
    """Each queue is sent a task, which notes that it ran."""
    asked_at, stop, detail = timezone.now(), time.monotonic() + PATIENCE_SECONDS, ""
    answers = Outcome.objects.filter(job__in=QUEUES, at__gte=asked_at)
    try:
        for queue in QUEUES:
            app.send_task(TASK, [queue], queue=queue, expires=PATIENCE_SECONDS, ignore_result=True)
    except Exception as error:  # each broker has errors of its own
        detail = Failure("broker", error).detail
    while not detail and time.monotonic() < stop:
        if answers.count() == len(QUEUES):
            return Verdict(State.WORKS, _("It answers."))
        time.sleep(0.1)
    return Verdict(
        State.FAILS,
        _("It does not answer, so bots, clocks, reminders and backups are waiting."),
        _("Start the site again. If that does not help, its log says why."),
        "sudo journalctl -u sleepingqueens -n 30" if settings.IS_INSTALLED else "",
        detail,
    )


def disk() -> Verdict:
    if not settings.DATA_DIR.is_dir():
        return Verdict(State.OFF, _("This machine holds none of the site’s files."))
    free = shutil.disk_usage(settings.DATA_DIR).free
    needed = daily.bytes_needed() if settings.MAKES_BACKUPS else places.RESERVE
    figures = {"free": f"{free // 10**6:,}", "needed": f"{needed // 10**6 + 1:,}"}
    if free >= needed:
        return Verdict(State.WORKS, _("%(free)s MB are free.") % figures)
    return Verdict(
        State.FAILS,
        _("Only %(free)s MB are free, and the site needs %(needed)s. On a full disk, games stop.")
        % figures,
        _("Remove files that you do not need, or get a larger disk for this folder:"),
        str(settings.DATA_DIR),
    )
