from django.contrib.sessions.models import Session
from django.db import models
from django.utils import timezone

from accounts.models import User

from .games import Game


class Kind(models.TextChoices):
    INVITED = "invited"
    STARTED = "started"
    TURN = "turn"
    DEADLINE = "deadline"
    OVER = "over"
    POKE = "poke"
    OUT = "out"  # of time, so a bot has the seat
    RESUMED = "resumed"  # a vacation ran out, and the clock is running
    AWAITED = "awaited"  # at a live table that is full
    DECLINED = "declined"  # or left: the host has a free seat again
    CLOSED = "closed"  # a table, before its game began
    REMOVED = "removed"  # from a seat or an invitation
    RELINKED = "relinked"  # the host issued a link to the player's seat


class Channel(models.TextChoices):
    MAIL = "mail"
    PUSH = "push"


class Nudge(models.Model):
    class State(models.TextChoices):
        PENDING = "pending"
        SENDING = "sending"  # claimed; `due_at` is when the claim lapses
        SENT = "sent"
        DROPPED = "dropped"
        FAILED = "failed"

    user = models.ForeignKey(User, models.CASCADE, related_name="nudges")
    game = models.ForeignKey(Game, models.CASCADE, related_name="nudges")
    kind = models.CharField(max_length=8, choices=Kind)
    channel = models.CharField(max_length=4, choices=Channel)
    ply = models.PositiveIntegerField()
    sender = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    created_at = models.DateTimeField(db_index=True)
    due_at = models.DateTimeField(null=True)  # null once it is settled
    state = models.CharField(max_length=7, choices=State, default=State.PENDING)
    claim = models.CharField(max_length=32, blank=True)
    attempts = models.PositiveSmallIntegerField(default=0)

    class Meta:
        indexes = [
            models.Index(
                fields=["due_at"], name="nudge_due", condition=models.Q(due_at__isnull=False)
            )
        ]

    def __str__(self) -> str:
        return f"{self.kind} for {self.user_id} by {self.channel}"


class Sends(models.Model):
    """How many nudges each channel has carried, for the operator. Each failed try counts."""

    channel = models.CharField(max_length=4, choices=Channel, primary_key=True)
    sent = models.PositiveBigIntegerField(default=0)
    failed = models.PositiveBigIntegerField(default=0)

    class Meta:
        verbose_name_plural = "sends"

    def __str__(self) -> str:
        return f"{self.sent} by {self.channel}"


class News(models.Model):
    """What the inbox says of a table, for whoever gets no nudges too."""

    user = models.ForeignKey(User, models.CASCADE, related_name="news", db_index=False)
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=8, choices=Kind)
    about = models.ForeignKey(User, models.CASCADE, related_name="+")  # the host, or the guest
    at = models.DateTimeField(default=timezone.now, db_index=True)
    is_read = models.BooleanField(default=False)

    class Meta:
        verbose_name_plural = "news"
        constraints = [
            models.UniqueConstraint(fields=["user", "game", "kind", "about"], name="news_once")
        ]

    def __str__(self) -> str:
        return f"{self.kind} for {self.user_id}"


class PushSubscription(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="push_subscriptions")
    endpoint = models.CharField(max_length=1500, unique=True)
    p256dh = models.CharField(max_length=100)
    auth = models.CharField(max_length=30)
    # Null if release 1.0.0 or a program made it: then any sign-out of the player ends it.
    session = models.ForeignKey(
        Session, models.CASCADE, null=True, related_name="push_subscriptions"
    )

    def __str__(self) -> str:
        return f"A browser of {self.user_id}"


class Poke(models.Model):
    """Kept for the daily limits, even if the one poked has no nudges switched on."""

    sender = models.ForeignKey(User, models.CASCADE, related_name="+")
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Poke by {self.sender_id}"
