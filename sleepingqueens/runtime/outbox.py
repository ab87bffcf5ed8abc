"""Sends stored messages when they are due, and tries again after a failure.

A worker claims rows with a conditional update, so each has one sender. If it dies, the claim lapses:
a crash can repeat a message, but never lose one.
"""

import time
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from typing import Any, ClassVar, Generic, TypeVar
from uuid import uuid4

from django.core.mail import EmailMessage
from django.db import models
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from . import hooks, mail_folder
from .mail_failures import failure_of, is_permanent

CLAIM = timedelta(minutes=2)  # longer than any send can take
BACK_OFF = [timedelta(seconds=seconds) for seconds in (10, 30, 120, 600, 1800, 7200, 21600)]


class SendFailed(Exception):
    """Worth another try later."""


class SendRefused(SendFailed):
    """Another try would be refused too."""


class State(models.TextChoices):
    PENDING = "pending"
    SENDING = "sending"  # claimed; `due_at` is when the claim lapses
    SENT = "sent"
    DROPPED = "dropped"
    FAILED = "failed"


class Outgoing(models.Model):
    due_at = models.DateTimeField(null=True)  # null once it is settled
    state = models.CharField(max_length=7, choices=State, default=State.PENDING)
    claim = models.CharField(max_length=32, blank=True)
    attempts = models.PositiveSmallIntegerField(default=0)

    class Meta:
        abstract = True


Row = TypeVar("Row", bound=Outgoing)


class Outbox(ABC, Generic[Row]):
    """One round of sending. It writes only to rows that it still has a claim on."""

    model: type[Row]
    retries = len(BACK_OFF)
    when_settled: ClassVar[dict[str, Any]] = {}  # more columns to set

    def __init__(self) -> None:
        self._claim = uuid4().hex

    @abstractmethod
    def send(self, rows: list[Row]) -> bool:
        """As one message. False if it has nowhere to go."""

    @abstractmethod
    def note_failure(self, rows: list[Row], error: Exception) -> None: ...

    def to_claim(self, first: Row, now: datetime) -> Q:
        """That due row, and any that may share its message."""
        return Q(pk=first.pk, due_at__lte=now)

    def messages(self, claimed: QuerySet[Row], now: datetime) -> Iterable[list[Row]]:
        """The rows of each message. Any other claimed row must be settled or postponed here."""
        return [[row] for row in claimed]

    def due(self) -> QuerySet[Row]:
        return self.model._default_manager.filter(due_at__lte=timezone.now())

    def send_due(self, *, seconds: float = 20) -> None:
        stop = time.monotonic() + seconds
        while time.monotonic() < stop and (first := self.due().order_by("due_at").first()):
            now = timezone.now()
            wanted = self.model._default_manager.filter(self.to_claim(first, now))
            if ids := list(wanted.values_list("pk", flat=True)):
                claim = {"state": State.SENDING, "claim": self._claim, "due_at": now + CLAIM}
                wanted.filter(pk__in=ids).update(**claim)
                for rows in self.messages(self._claimed(ids), now):
                    self._try(rows)

    def settle(self, rows: Sequence[Row], state: State) -> None:
        settled = {"state": state, "claim": "", "due_at": None, **self.when_settled}
        self._claimed(row.pk for row in rows).update(**settled)

    def postpone(self, rows: Sequence[Row], until: datetime) -> None:
        self._claimed(row.pk for row in rows).update(state=State.PENDING, claim="", due_at=until)

    def _claimed(self, ids: Iterable[int]) -> QuerySet[Row]:
        return self.model._default_manager.filter(pk__in=list(ids), claim=self._claim)

    def _try(self, rows: list[Row]) -> None:
        renewal = {"attempts": F("attempts") + 1, "due_at": timezone.now() + CLAIM}
        if not self._claimed(row.pk for row in rows).update(**renewal):
            return  # the claim lapsed during earlier sends, and another worker has it now
        try:
            is_sent = self.send(rows)
        except Exception as error:
            self.note_failure(rows, error)
            is_final = isinstance(error, SendRefused)
            again = [row for row in rows if row.attempts < self.retries and not is_final]
            self.settle([row for row in rows if row not in again], State.FAILED)
            if again:
                self.postpone(again, timezone.now() + BACK_OFF[min(row.attempts for row in again)])
        else:
            self.settle(rows, State.SENT if is_sent else State.DROPPED)


def send_mail(mail: EmailMessage) -> None:
    """Its errors name no address, since they are logged."""
    mail.extra_headers["Auto-Submitted"] = "auto-generated"
    try:
        mail.send()
    except (OSError, ValueError) as error:  # smtplib's errors too
        if failure := failure_of(error):
            hooks.tried_to_send("mail", failure)
        raise (SendRefused if is_permanent(error) else SendFailed)(type(error).__name__) from error
    if not mail_folder.is_in_use():
        hooks.tried_to_send("mail", None)
