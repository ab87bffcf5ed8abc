"""What a player leaves for the others at one table. Unlike table talk, it waits to be read."""

from django.db import models
from django.utils import timezone

from accounts.models import User
from games.play import limits

from .games import Game


class Note(models.Model):
    """Has any of a text, a sticker and a warm phrase."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="notes")
    author = models.ForeignKey(User, models.CASCADE, related_name="notes")
    ply = models.PositiveIntegerField()  # how many moves came before
    text = models.CharField(max_length=limits.NOTE_LENGTH, blank=True)
    sticker = models.CharField(max_length=12, blank=True)
    phrase = models.CharField(max_length=12, blank=True)
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Note at {self.game_id}"


class NoteReader(models.Model):
    """One of those who were at the table when it was left. Whoever gets a seat later is not."""

    note = models.ForeignKey(Note, models.CASCADE, related_name="readers", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    is_read = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["note", "user"], name="one_reading")]

    def __str__(self) -> str:
        return f"Note {self.note_id} for {self.user_id}"
