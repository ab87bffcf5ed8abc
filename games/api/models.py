from django.db import models
from django.utils import timezone

from accounts.models import User


class Token(models.Model):
    """A bot's plays for it. A member's only reads their finished games."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="token")
    digest = models.CharField(max_length=64, unique=True)
    made_at = models.DateTimeField(default=timezone.now)
    is_offered = models.BooleanField(default=False)  # to everyone, while it is connected
    connected_until = models.DateTimeField(null=True, db_index=True)

    def __str__(self) -> str:
        return f"Token of {self.user_id}"

    @property
    def is_connected(self) -> bool:
        return self.connected_until is not None and self.connected_until > timezone.now()
