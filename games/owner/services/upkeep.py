"""What a worker does for the owner at its start, and every ten minutes."""

import logging
from collections.abc import Mapping
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from games.notifications.services.nudging import tell
from games.owner import checks, selectors
from games.owner.checks.verdicts import State, Verdict
from games.owner.models import Fault, Outcome
from games.owner.nudges import LastingFault
from sleepingqueens.runtime.backups import daily, keeping, places
from sleepingqueens.runtime.database.backups import has_players
from sleepingqueens.runtime.failures import Failure

from .outcomes import note

log = logging.getLogger(__name__)
LASTING = timedelta(minutes=15)
_NEED_THE_REST = ("address", "live", "worker", "settings")


def back_up() -> None:
    if not (settings.MAKES_BACKUPS and has_players()):
        return
    site, job = selectors.site_id(), "backup"
    try:
        with daily.alone() as lock:
            if lock is None:
                return
            if daily.is_due(site):
                log.info("Wrote and proved the backup %s", daily.make(site, lock))
            newest = daily.newest(site)
            # Each time, since a restore brings back an older note.
            note(job, result=newest.name, at=keeping.moment_of(newest.name))
            daily.remove_outdated()
            if place := places.elsewhere():
                job = "copy"
                daily.copy_away(newest, place, site)
                note(job)
    except Failure as failure:
        log.error("The daily %s failed: %s", job, failure)
        note(job, failure)


def check() -> None:
    remember(dict(checks.make_all(but=_NEED_THE_REST if selectors.has_just_started() else ())))
    note(selectors.ROUND)


@transaction.atomic
def remember(verdicts: Mapping[str, Verdict]) -> None:
    """A fault lasts once it has been seen twice, a quarter of an hour apart. Then it is told, once."""
    now = timezone.now()
    for name, verdict in verdicts.items():
        if verdict.state != State.FAILS:
            Fault.objects.filter(name=name).delete()
            continue
        Fault.objects.get_or_create(name=name, defaults={"since": now})
        old = Fault.objects.filter(name=name, is_lasting=False, since__lte=now - LASTING)
        if old.update(is_lasting=True):
            tell(LastingFault, selectors.owners(), subject=name)
    if "mail" in verdicts and verdicts["mail"].state != State.FAILS:
        Outcome.objects.filter(job="mail").update(failures=0, cause="", detail="")
