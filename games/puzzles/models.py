from django.db import models

from accounts.models import User


class Solver(models.Model):
    """What `progress.Progress` holds, for a player who is signed in."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    progress = models.JSONField(default=dict)

    def __str__(self) -> str:
        return f"Puzzles of {self.user_id}"
