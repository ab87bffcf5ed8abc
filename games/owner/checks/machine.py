"""Whether the workers answer, use the settings as they stand, and have room on the disk."""

import shutil
import time
from datetime import timedelta

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.utils import timezone
from django.utils.translation import gettext as _

from games.owner.models import Outcome
from games.owner.selectors import outcome_of
from sleepingqueens.celery import CLOCK, QUEUES, app
from sleepingqueens.runtime import settings_file
from sleepingqueens.runtime.backups import daily, places
from sleepingqueens.runtime.failures import Failure

from .verdicts import State, Verdict

TASK = "games.answer"
PATIENCE_SECONDS = 8.0
_CHANGED = "changed"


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


def news_of_settings() -> str:
    """What a worker answers with: only a running site knows what it was started with."""
    try:
        return _CHANGED if settings_file.has_changed() else ""
    except ImproperlyConfigured as error:
        return Failure("settings", error).detail


def settings_in_use() -> Verdict:
    answer = outcome_of(CLOCK)
    if not answer.worked_at or answer.worked_at < timezone.now() - timedelta(minutes=1):
        return Verdict(State.UNTRIED, _("This can be tried once the worker answers."))
    if answer.detail == _CHANGED:
        return Verdict(
            State.FAILS,
            _("The file was changed, and the site still runs as it did before."),
            _("Stop the site, and start it again."),
            "sudo systemctl restart sleepingqueens" if settings.IS_INSTALLED else "",
        )
    if answer.detail:
        says = _("The file has a mistake, which would stop the site at its next start.")
        return Verdict(State.FAILS, says, detail=answer.detail)
    return Verdict(State.WORKS, _("No change is waiting for a restart."))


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
