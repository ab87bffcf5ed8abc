from django.db import models
from django.utils import timezone


class Repeat(models.Model):
    """A form that was acted on, and the game that it led to, for a second tap to find."""

    key = models.CharField(primary_key=True, max_length=80)
    game_id = models.CharField(max_length=20, blank=True)
    at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.key
