from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.play.models.games import Game


class Report(models.Model):
    class Reason(models.TextChoices):
        NAME = "name", _("A rude name")
        PESTERING = "pestering", _("Unkind or pestering")
        STALLING = "stalling", _("Stalls on purpose")
        CHEATING = "cheating", _("Cheating")

    reporter = models.ForeignKey(User, models.SET_NULL, null=True, related_name="reports_made")
    player = models.ForeignKey(User, models.CASCADE, related_name="reports")
    names = models.CharField(max_length=100)  # at the time, since a nickname is soon changed
    game = models.ForeignKey(Game, models.SET_NULL, null=True, related_name="+")
    reason = models.CharField(max_length=9, choices=Reason)
    made_at = models.DateTimeField(default=timezone.now)
    is_open = models.BooleanField(default=True, db_index=True)

    def __str__(self) -> str:
        return f"{self.names}: {self.reason}"
