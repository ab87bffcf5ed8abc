"""Sends the nudges that are due. A conditional update claims them, so each has one sender."""

import logging
import time
from datetime import datetime, timedelta
from uuid import uuid4

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone, translation

from accounts.models import User
from games.models import Channel, Game, Kind, Nudge, Sends
from games.notifications import SendFailed, SendRefused, mail, push
from games.notifications.timing import first_moment
from games.notifications.truth import still_true
from games.notifications.wording import notices

log = logging.getLogger(__name__)
State = Nudge.State

CLAIM = timedelta(minutes=2)  # longer than any send can take
GATHER = timedelta(minutes=1)  # what is due this soon rides along in the same mail
BACK_OFF = [timedelta(seconds=seconds) for seconds in (10, 30, 120, 600, 1800, 7200, 21600)]


def due() -> QuerySet[Nudge]:
    return Nudge.objects.filter(due_at__lte=timezone.now())


def deliver_due(*, seconds: float = 20) -> None:
    stop = time.monotonic() + seconds
    _drop_those_of_past_turns()
    while batch := list(due().order_by("due_at").values_list("user", "channel")[:50]):
        for user_id, channel in dict.fromkeys(batch):
            if time.monotonic() > stop:
                return
            deliver(user_id, channel)


def _drop_those_of_past_turns() -> None:
    """In a lively game that is nearly all of them, so it is not asked one by one."""
    past = due().filter(state=State.PENDING, kind__in=(Kind.TURN, Kind.DEADLINE))
    past.filter(Exists(Game.objects.filter(pk=OuterRef("game"), ply__gt=OuterRef("ply")))).update(
        state=State.DROPPED, due_at=None
    )


def deliver(user_id: int, channel: str) -> None:
    now = timezone.now()
    horizon = now + GATHER if channel == Channel.MAIL else now
    claim = uuid4().hex
    own = Nudge.objects.filter(user=user_id, channel=channel)
    if not own.filter(due_at__lte=now).exists():
        return
    claimable = Q(due_at__lte=now) | Q(state=State.PENDING, due_at__lte=horizon)
    own.filter(claimable).update(state=State.SENDING, claim=claim, due_at=now + CLAIM)
    claimed = own.filter(claim=claim)
    nudges = list(claimed.select_related("user", "game", "sender").order_by("pk"))
    true = [nudge for nudge in nudges if still_true(nudge)]
    _settle(claimed, [nudge for nudge in nudges if nudge not in true], State.DROPPED)
    moments = {nudge: first_moment(nudge, now) for nudge in true}
    # Nothing goes early by itself: that would cut short the time in which seeing holds it back.
    send_now = any(moment <= now for moment in moments.values())
    ready = [nudge for nudge in true if send_now and moments[nudge] <= horizon]
    for nudge in true:
        if nudge not in ready:
            _postpone(claimed.filter(pk=nudge.pk), moments[nudge])
    if ready:
        _send(ready[0].user, channel, ready, claimed)


def _send(user: User, channel: str, nudges: list[Nudge], claimed: QuerySet[Nudge]) -> None:
    # A push is one message for each game; a mail covers them all.
    games = [
        [n for n in nudges if n.game_id == id_] for id_ in dict.fromkeys(n.game_id for n in nudges)
    ]
    for group in [nudges] if channel == Channel.MAIL else games:
        renewed = claimed.filter(pk__in=[nudge.pk for nudge in group])
        if not renewed.update(attempts=F("attempts") + 1, due_at=timezone.now() + CLAIM):
            continue  # our claim lapsed during earlier sends, and another worker has it now
        try:
            with translation.override(user.mail_language), timezone.override(user.zone):
                sent = (mail if channel == Channel.MAIL else push).send(user, notices(group))
        except Exception as error:
            expected = isinstance(error, SendFailed)
            log.warning("A nudge by %s failed: %s", channel, error, exc_info=not expected)
            _count(channel, "failed", group)
            if isinstance(error, SendRefused):
                _settle(claimed, group, State.FAILED)
            else:
                _back_off(claimed, group)
        else:
            _settle(claimed, group, State.SENT if sent else State.DROPPED)
            if sent:
                _count(channel, "sent", group)


def _count(channel: str, outcome: str, nudges: list[Nudge]) -> None:
    Sends.objects.get_or_create(channel=channel)
    Sends.objects.filter(channel=channel).update(**{outcome: F(outcome) + len(nudges)})


def _back_off(claimed: QuerySet[Nudge], nudges: list[Nudge]) -> None:
    _settle(claimed, [nudge for nudge in nudges if nudge.attempts >= len(BACK_OFF)], State.FAILED)
    if again := [nudge for nudge in nudges if nudge.attempts < len(BACK_OFF)]:
        wait = BACK_OFF[min(nudge.attempts for nudge in again)]
        _postpone(claimed.filter(pk__in=[nudge.pk for nudge in again]), timezone.now() + wait)


def _postpone(nudges: QuerySet[Nudge], until: datetime) -> None:
    nudges.update(state=State.PENDING, claim="", due_at=until)


def _settle(claimed: QuerySet[Nudge], nudges: list[Nudge], state: Nudge.State) -> None:
    claimed.filter(pk__in=[nudge.pk for nudge in nudges]).update(state=state, claim="", due_at=None)
