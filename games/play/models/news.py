"""What the inbox and the daily limits keep of a table."""

from django.db import models
from django.utils import timezone

from accounts.models import User
from games.play.models.games import Game


class News(models.Model):
    """What the inbox says of a table, for whoever gets no nudges too."""

    class Kind(models.TextChoices):
        DECLINED = "declined"  # or left: the host has a free seat again
        CLOSED = "closed"  # a table, before its game began
        REMOVED = "removed"  # from a seat or an invitation

    user = models.ForeignKey(User, models.CASCADE, related_name="news", db_index=False)
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=8, choices=Kind)
    about = models.ForeignKey(User, models.CASCADE, related_name="+")  # the host, or the invitee
    at = models.DateTimeField(default=timezone.now, db_index=True)
    is_read = models.BooleanField(default=False)

    class Meta:
        verbose_name_plural = "news"
        constraints = [
            models.UniqueConstraint(fields=["user", "game", "kind", "about"], name="news_once")
        ]

    def __str__(self) -> str:
        return f"{self.kind} for {self.user_id}"


class Poke(models.Model):
    """Kept for the daily limits, even if the one poked has no nudges switched on."""

    sender = models.ForeignKey(User, models.CASCADE, related_name="+")
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Poke by {self.sender_id}"
