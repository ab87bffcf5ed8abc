from django.db import models

from accounts.models import User
from games.play.models import Game


class Award(models.Model):
    """The first game in which a player earned a badge, a step or a gilded queen."""

    user = models.ForeignKey(User, models.CASCADE, related_name="awards", db_index=False)
    name = models.CharField(max_length=24)
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    ply = models.PositiveIntegerField()  # where the replay shows it

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "name"], name="awarded_once")]

    def __str__(self) -> str:
        return self.name
