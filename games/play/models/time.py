"""Paces, and the two things that stop a clock."""

from datetime import timedelta

from django.db import models

from accounts.models import User

LIVE = timedelta(minutes=1)
PACES = {
    "none": None,
    "live": LIVE,
    "12h": timedelta(hours=12),
    "1d": timedelta(days=1),
    "3d": timedelta(days=3),
    "7d": timedelta(days=7),
}


class Vacation(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="vacations")
    starts_at = models.DateTimeField()
    ends_at = models.DateTimeField()
    is_over = models.BooleanField(default=False)

    class Meta:
        indexes = [
            models.Index(fields=["ends_at"], name="vacation_due", condition=models.Q(is_over=False))
        ]

    def __str__(self) -> str:
        return f"{self.user_id} until {self.ends_at}"


class Pulse(models.Model):
    """One row: when a web process last showed that people could move."""

    at = models.DateTimeField()

    def __str__(self) -> str:
        return str(self.at)


class Outage(models.Model):
    """A silence of the pulse, until every running game has been given that time back."""

    began_at = models.DateTimeField()
    ended_at = models.DateTimeField()
    reached = models.CharField(max_length=20, blank=True)  # games are taken in the order of ids

    def __str__(self) -> str:
        return f"Down from {self.began_at}"
