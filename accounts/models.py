from zoneinfo import ZoneInfo

from django.conf import settings
from django.contrib.auth.models import AbstractUser
from django.contrib.auth.models import UserManager as BaseUserManager
from django.db import models
from django.db.models.functions import Lower
from django.utils.translation import gettext_lazy as _

from .avatars import AVATARS, any_avatar
from .names import MAX_LENGTH, validate_name


class Defence(models.TextChoices):
    BLOCK = "block", _("Always block if I can")
    ASK = "ask", _("Ask me every time")


class UserManager(BaseUserManager["User"]):
    def named(self, name: str) -> "models.QuerySet[User]":
        """The player with this name, however it is cased or composed."""
        name = User.normalize_username(name.strip())
        return self.alias(key=Lower("username")).filter(key=Lower(models.Value(name)))


class User(AbstractUser):
    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    username = models.CharField(
        _("Name"), max_length=MAX_LENGTH, unique=True, validators=[validate_name]
    )
    avatar = models.CharField(_("Picture"), max_length=12, choices=AVATARS, default=any_avatar)

    language = models.CharField(_("Language"), max_length=2, choices=settings.LANGUAGES, blank=True)
    time_zone = models.CharField(_("Time zone"), max_length=64, blank=True)
    # What the browser said last, for mail to someone who chose neither.
    browser_language = models.CharField(max_length=2, default="en")
    browser_time_zone = models.CharField(max_length=64, default="UTC")

    defence = models.CharField(
        _("When my queen is attacked"), max_length=5, choices=Defence, default=Defence.BLOCK
    )
    auto_wake = models.BooleanField(
        _("Pick a bed for me when another player’s Jester lands on me"), default=False
    )
    confirm_moves = models.BooleanField(_("Confirm before sending a move"), default=False)
    show_helper = models.BooleanField(_("Point out my longest discard"), default=False)
    mute_talk = models.BooleanField(_("Mute what other players say"), default=False)

    mail_nudges = models.BooleanField(_("Nudge me by e-mail"), default=True)
    push_nudges = models.BooleanField(_("Nudge me with notifications"), default=False)
    quiet_from = models.TimeField(_("Quiet hours from"), null=True, blank=True)
    quiet_until = models.TimeField(_("Quiet hours until"), null=True, blank=True)
    digest_at = models.TimeField(_("One daily e-mail instead, at"), null=True, blank=True)
    away_until = models.DateTimeField(null=True, blank=True, editable=False)

    is_hidden = models.BooleanField(_("Hide my profile and keep me off the boards"), default=False)
    is_simulated = models.BooleanField(default=False)
    # A deleted account stays as a nameless row, so that the others' games and ratings stay whole.
    is_deleted = models.BooleanField(default=False)

    objects = UserManager()  # type: ignore[misc]

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Lower("username"),
                name="unique_name_in_any_case",
                violation_error_message=_("Someone already has that name."),
            )
        ]

    def get_full_name(self) -> str:
        return self.username

    def get_short_name(self) -> str:
        return self.username

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone or self.browser_time_zone)

    @property
    def mail_language(self) -> str:
        return self.language or self.browser_language

    @property
    def is_listed(self) -> bool:
        return self.is_active and not self.is_hidden


class Block(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="blocks")
    blocked = models.ForeignKey(User, models.CASCADE, related_name="blocked_by")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "blocked"], name="one_block")]

    def __str__(self) -> str:
        return f"{self.user_id} blocks {self.blocked_id}"


class Key(models.Model):
    """A key made at first start. In the database, every machine and every backup has it."""

    name = models.CharField(primary_key=True, max_length=20)
    value = models.TextField()

    def __str__(self) -> str:
        return self.name
