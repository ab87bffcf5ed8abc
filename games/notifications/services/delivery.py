"""Sends the nudges that are due, if they are still true."""

import logging
from collections.abc import Iterable
from datetime import datetime, timedelta

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone, translation

from games.notifications.channels import chat, mail, push
from games.notifications.kinds import KINDS, Kind, kind_of
from games.notifications.kinds.games import Deadline, NoteLeft, Silence, Turn
from games.notifications.models import Channel, Nudge, Sends
from games.play.models import Game
from sleepingqueens.runtime.outbox import Outbox, SendFailed, State

log = logging.getLogger(__name__)

TASK = "games.nudges"
# What is due this soon rides along in the same message.
GATHER = dict.fromkeys(Channel.values, timedelta()) | {Channel.MAIL: timedelta(minutes=1)}
SEND = {Channel.MAIL: mail.send, Channel.PUSH: push.send, Channel.CHAT: chat.send}


class NudgeOutbox(Outbox[Nudge]):
    model = Nudge

    def to_claim(self, first: Nudge, now: datetime) -> Q:
        is_soon = Q(state=State.PENDING, due_at__lte=now + GATHER[first.channel])
        return Q(Q(due_at__lte=now) | is_soon, user=first.user_id, channel=first.channel)

    def messages(self, claimed: QuerySet[Nudge], now: datetime) -> Iterable[list[Nudge]]:
        """A mail covers all topics. On the other channels each has its own message."""
        nudges = list(claimed.select_related("user", "game", "sender").order_by("pk"))
        kinds = [kind for kind in map(kind_of, nudges) if kind.is_worth_sending()]
        moments = {kind.nudge: kind.first_moment(now) for kind in kinds}
        self.settle([nudge for nudge in nudges if nudge not in moments], State.DROPPED)
        # Nothing goes early by itself: that would cut short the time to see it for yourself.
        is_any_due = any(moment <= now for moment in moments.values())
        messages: dict[str, list[Nudge]] = {}
        for kind in kinds:
            nudge = kind.nudge
            if is_any_due and moments[nudge] <= now + GATHER[nudge.channel]:
                topic = "" if nudge.channel == Channel.MAIL else kind.topic
                messages.setdefault(topic, []).append(nudge)
            else:
                self.postpone([nudge], moments[nudge])
        return messages.values()

    def send(self, rows: list[Nudge]) -> bool:
        user, by_topic = rows[0].user, dict[str, Kind]()
        for kind in map(kind_of, sorted(rows, key=lambda nudge: list(KINDS).index(nudge.kind))):
            by_topic.setdefault(kind.topic, kind)
        began = timezone.now()
        with translation.override(user.mail_language), timezone.override(user.zone):
            if not SEND[Channel(rows[0].channel)](user, list(by_topic.values())):
                return False
        _count(rows, "sent")
        # Any nudge about a game brings its notes along.
        brought = user.nudges.filter(kind=NoteLeft.name, state=State.PENDING, created_at__lte=began)
        brought = brought.filter(channel=rows[0].channel, game__in=[row.game_id for row in rows])
        brought.update(state=State.DROPPED, due_at=None)
        return True

    def note_failure(self, rows: list[Nudge], error: Exception) -> None:
        is_a_bug = not isinstance(error, SendFailed)
        log.warning("A nudge by %s failed: %s", rows[0].channel, error, exc_info=is_a_bug)
        _count(rows, "failed")


def deliver_due() -> None:
    outbox = NudgeOutbox()
    # In a lively game nearly all are about a past turn, so those are not asked one by one.
    moved_on = Game.objects.filter(pk=OuterRef("game"), ply__gt=OuterRef("ply"))
    of_turns = outbox.due().filter(
        state=State.PENDING, kind__in=(Turn.name, Deadline.name, Silence.name)
    )
    of_turns.filter(Exists(moved_on)).update(state=State.DROPPED, due_at=None)
    outbox.send_due()


def _count(nudges: list[Nudge], outcome: str) -> None:
    channel = nudges[0].channel
    Sends.objects.get_or_create(channel=channel)
    Sends.objects.filter(channel=channel).update(**{outcome: F(outcome) + len(nudges)})
