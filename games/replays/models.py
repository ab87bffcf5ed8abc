"""What is kept for looking back."""

from django.db import models
from django.utils import timezone

from accounts.models import User
from games.play.models.games import Game, new_id


class Review(models.Model):
    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="review")
    asked_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    asked_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(null=True, db_index=True)  # null once done or given up
    attempts = models.PositiveSmallIntegerField(default=0)
    percent = models.PositiveSmallIntegerField(default=0)
    result = models.JSONField(null=True)

    def __str__(self) -> str:
        return f"Review of {self.game_id}"


class Upload(models.Model):
    """A record that someone brought to watch. It has no part in ratings or stats."""

    id = models.CharField(primary_key=True, max_length=20, default=new_id)
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="uploads")
    record = models.TextField()
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.id
