"""Nobody is charged for time in which the site was down.

Every web process keeps a pulse in the database. No deadline later than the last pulse fires, and
the first pulse after a silence moves every running deadline on by that silence.
"""

import logging
from datetime import UTC, datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import DateTimeField, ExpressionWrapper, F, Value
from django.db.models.functions import Least
from django.utils import timezone

from games.models import Game, Pulse, Status

log = logging.getLogger(__name__)
PULSE = timedelta(seconds=settings.PULSE_SECONDS)
SILENCE = timedelta(seconds=7)


@transaction.atomic
def beat() -> None:
    pulse, _ = Pulse.objects.select_for_update().get_or_create(
        pk=1, defaults={"at": timezone.now()}
    )
    now = timezone.now()
    if now - pulse.at > SILENCE:
        _give_back(now - pulse.at, now)
        # Giving back can take a while, and that is not a second silence.
        now = timezone.now()
    Pulse.objects.update(at=max(now, pulse.at))


def known_up_until() -> datetime:
    return Pulse.objects.values_list("at", flat=True).first() or datetime.min.replace(tzinfo=UTC)


def _give_back(silence: timedelta, now: datetime) -> None:
    running = Game.objects.filter(status=Status.PLAYING, bot_to_move=False, due_at__isnull=False)
    # A turn that began during the silence gets a whole clock, and no more.
    whole_clock = ExpressionWrapper(Value(now) + F("pace"), DateTimeField())
    moved = running.update(
        due_at=Least(F("due_at") + silence, whole_clock), version=F("version") + 1
    )
    if moved:
        log.info("The site was down for %s; %d deadlines were moved", silence, moved)
