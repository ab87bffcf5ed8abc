"""What helps people to a seat, and back to one."""

import secrets

from django.db import models
from django.utils import timezone

from accounts.models import User

from .games import Game, Seat


def new_key() -> str:
    return secrets.token_hex(16)


class LastChoices(models.Model):
    """Of a host's latest table, as the fields of `/games/new/`."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    fields = models.JSONField(default=dict)

    class Meta:
        verbose_name_plural = "last choices"

    def __str__(self) -> str:
        return f"Choices of {self.user_id}"


class SeatLink(models.Model):
    """Gives a guest's seat to another browser, when theirs is lost."""

    class State(models.TextChoices):
        ISSUED = "issued"
        AGREED = "agreed"
        VOID = "void"
        USED = "used"

    game = models.ForeignKey(Game, models.CASCADE, related_name="seat_links")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    issuer = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="+")
    key = models.CharField(max_length=32, unique=True, default=new_key)
    ply = models.PositiveIntegerField()  # any later move voids the link
    state = models.CharField(max_length=6, choices=State, default=State.ISSUED)
    issued_at = models.DateTimeField(default=timezone.now)
    settled_at = models.DateTimeField(null=True)  # voided or used

    def __str__(self) -> str:
        return f"Link to {self.seat_id}"
