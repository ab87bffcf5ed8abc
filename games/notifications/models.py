from django.contrib.sessions.models import Session
from django.db import models

from accounts.models import User
from games.play.models.games import Game
from sleepingqueens.runtime.outbox import Outgoing


class Channel(models.TextChoices):
    MAIL = "mail"
    PUSH = "push"
    CHAT = "chat"


class Nudge(Outgoing):
    user = models.ForeignKey(User, models.CASCADE, related_name="nudges")
    kind = models.CharField(max_length=30)  # the `name` of a `Kind`
    channel = models.CharField(max_length=4, choices=Channel)
    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="nudges")
    ply = models.PositiveIntegerField(default=0)
    subject = models.CharField(max_length=40, blank=True)  # the id of what else it is about
    sender = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    created_at = models.DateTimeField(db_index=True)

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
