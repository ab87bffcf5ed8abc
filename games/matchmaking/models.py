from django.db import models
from django.utils import timezone

from accounts.models import User
from games.play.models import Game


class Seek(models.Model):
    """A player's wish for a game. Once it has a table it stays a while, to call them there."""

    class Setback(models.TextChoices):
        STOOD_UP = "stood_up"  # and looking again
        # After these the wish is over, and stays only to say so.
        MISSED = "missed"
        RAN_OUT = "ran_out"

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    is_live = models.BooleanField()
    asked_at = models.DateTimeField(default=timezone.now)
    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="+")
    due_at = models.DateTimeField(db_index=True)  # when it, or the call, runs out
    setback = models.CharField(max_length=8, choices=Setback, blank=True)

    class Meta:
        indexes = [
            models.Index(
                fields=["asked_at"],
                name="still_looking",
                condition=models.Q(game=None) & ~models.Q(setback__in=["missed", "ran_out"]),
            )
        ]

    def __str__(self) -> str:
        return f"Seek of {self.user_id}"

    @property
    def is_over(self) -> bool:
        return self.setback in OVER


OVER = (Seek.Setback.MISSED, Seek.Setback.RAN_OUT)


class Queue(models.Model):
    """One row. Its lock makes two who ask at the same moment see each other."""

    def __str__(self) -> str:
        return "The queue"
