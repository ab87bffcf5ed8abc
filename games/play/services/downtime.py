"""Nobody is charged for time in which the site was down.

Every web process keeps a pulse in the database. No deadline later than the last pulse fires, and
the first pulse after a silence moves every running deadline on by that silence. It does so in
batches, and no deadline later than the silence's start fires until they are done.
"""

import logging
from datetime import UTC, datetime, timedelta

from django.db.models import Case, DateTimeField, ExpressionWrapper, F, QuerySet, Value, When
from django.db.models.functions import Least
from django.utils import timezone

from games.play import jobs
from games.play.models import Game, Outage, Pulse, Status
from games.play.models.time import LIVE
from sleepingqueens.runtime.database import prepared
from sleepingqueens.runtime.database.batches import until_done

log = logging.getLogger(__name__)
SILENCE = timedelta(seconds=7)
BATCH = 1000
BRIEF = timedelta(minutes=5)  # too little to redraw a deadline that is hours away


@prepared.Prepared
def _pulse() -> QuerySet[Pulse]:
    return Pulse.objects.filter(pk=1)


@prepared.Prepared
def _outages() -> QuerySet[Outage]:
    return Outage.objects.order_by("began_at")


def beat() -> None:
    until_done(_beat_and_give_back)


def known_up_until() -> datetime:
    # In this order: an outage is written together with the pulse that ends it.
    pulse = next((pulse.at for pulse in _pulse()), datetime.min.replace(tzinfo=UTC))
    return min([pulse, *(outage.began_at for outage in _outages())])


def _beat_and_give_back() -> bool:
    if not (found := _pulse(lock=True)):
        Pulse.objects.get_or_create(pk=1, defaults={"at": timezone.now()})
        return False
    pulse, now = found[0], timezone.now()
    if now - pulse.at > SILENCE:
        Outage.objects.create(began_at=pulse.at, ended_at=now)
        log.info("The site was down for %s, which running games get back", now - pulse.at)
    if outages := _outages():
        _give_back(outages[0])
    pulse.at = max(timezone.now(), pulse.at)  # so a slow batch is not taken for an outage
    prepared.update(pulse, "at")
    return bool(outages)


def _give_back(outage: Outage) -> None:
    later = Game.objects.filter(pk__gt=outage.reached).order_by("pk")
    last = later.values_list("pk", flat=True)[BATCH - 1 : BATCH].first()
    # A turn that began during the silence gets a whole clock, and one that began after it nothing.
    whole_clock = ExpressionWrapper(Value(outage.ended_at) + F("pace"), DateTimeField())
    running = later.filter(status=Status.PLAYING, bot_to_move=False, due_at__lt=whole_clock)
    running = running.filter(pk__lte=last) if last else running
    owed = list(running.select_for_update(no_key=True).values_list("pk", "pace", "version"))
    silence = outage.ended_at - outage.began_at
    # A new version makes a page fetch its table, and after a restart they all come at once.
    step = Case(When(pace=LIVE, then=1), default=0) if silence < BRIEF else Value(1)
    Game.objects.filter(pk__in=[game_id for game_id, *_ in owed]).update(
        due_at=Least(F("due_at") + silence, whole_clock), version=F("version") + step
    )
    # Only a live table shows seconds, and its page may have come back before this batch.
    jobs.announce_versions({game_id: n + 1 for game_id, pace, n in owed if pace == LIVE})
    if last:
        outage.reached = last
        outage.save()
    else:
        outage.delete()
