from functools import lru_cache
from typing import Any
from zoneinfo import ZoneInfo

from django.conf import settings
from django.contrib.auth.models import AbstractUser
from django.contrib.auth.models import UserManager as BaseUserManager
from django.db import models, transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from sleepingqueens.runtime.outbox import Outgoing, State

from . import hooks, languages, nicknames
from .abuse import is_abusive
from .avatars import FACES, any_avatar
from .fresh_writes import RemembersWhatWasRead
from .names import MAX_LENGTH, key_of, look_of, marked_as_bot, validate_name


class PlayerKind(models.TextChoices):
    """How a player gets in, and who answers for them."""

    MEMBER = "member"  # by a name and a password
    GUEST = "guest"  # a browser remembers them
    LOCAL = "local"  # only on the device of another player, who looks after them
    CHILD = "child"  # by a card, in the care of a circle's keepers
    BOT = "bot"  # a member's program, by a token


class Defence(models.TextChoices):
    BLOCK = "block", _("Always block if I can")
    ASK = "ask", _("Ask me every time")


class Inviters(models.TextChoices):
    # Translators: Answers “Who may invite me”.
    ANYONE = "anyone", _("Anyone")
    PLAYED = "played", _("Only people I have played")


class ChatProblem(models.TextChoices):
    REFUSED = "refused"  # so no more is sent, until the player tests it again
    NO_ANSWER = "no_answer"


class NameKeyField(models.CharField[str, str]):
    """Follows the name at every write, `bulk_create` included."""

    def pre_save(self, user: Any, add: bool) -> str:
        key = key_of(user.username)
        # SQLite once let Émeric and émeric both sign up. The later one's key ends in `#<id>`.
        if user.name_key != f"{key}#{user.pk}":
            user.name_key = key
        return str(user.name_key)


class NameLookField(models.CharField[str, str]):
    def pre_save(self, user: Any, add: bool) -> str:
        user.name_look = look_of(user.username)
        return str(user.name_look)


class UserManager(BaseUserManager["User"]):
    def named(self, name: str) -> "models.QuerySet[User]":
        """The player with this name, however it is cased or composed."""
        exactly = self.filter(username=User.normalize_username(name.strip())).values("pk")
        return self.filter(
            models.Q(pk__in=exactly) | models.Q(~models.Exists(exactly), name_key=key_of(name))
        )

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.named(username or "").get()

    def mistakable_for(self, name: str) -> "models.QuerySet[User]":
        return self.filter(models.Q(name_key=key_of(name)) | models.Q(name_look=look_of(name)))


class User(RemembersWhatWasRead, AbstractUser):
    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    username = models.CharField(
        _("Name"), max_length=MAX_LENGTH, unique=True, validators=[validate_name]
    )
    name_key = NameKeyField(max_length=200, unique=True, editable=False)
    name_look = NameLookField(max_length=200, db_index=True, editable=False)
    # Until the member has been told that staff renamed them. Meanwhile it still signs them in.
    former_name = models.CharField(max_length=MAX_LENGTH, blank=True, editable=False)
    avatar = models.CharField(_("Picture"), max_length=12, choices=FACES, default=any_avatar)
    quilt = models.CharField(max_length=2, blank=True)  # the step of the path that gave it
    nickname = models.CharField(_("Nickname"), max_length=MAX_LENGTH, blank=True)

    kind = models.CharField(max_length=6, choices=PlayerKind, default=PlayerKind.MEMBER)
    device_of = models.ForeignKey(  # who looks after a local player
        "self", models.PROTECT, null=True, blank=True, related_name="people_here"
    )
    maker = models.ForeignKey(  # the member who answers for a bot
        "self", models.PROTECT, null=True, blank=True, editable=False, related_name="bots"
    )
    # A parent may hold this account, so it is never merged into the one that they sign in to.
    was_in_care = models.BooleanField(default=False, editable=False)
    generated_nickname = models.CharField(max_length=MAX_LENGTH, blank=True)
    last_seen_on = models.DateField(null=True, blank=True, db_index=True)  # only a guest's

    language = models.CharField(_("Language"), max_length=16, choices=languages.choices, blank=True)
    time_zone = models.CharField(_("Time zone"), max_length=64, blank=True)
    # What the browser said last, for mail to someone who chose neither.
    browser_language = models.CharField(max_length=16, default="en")
    browser_time_zone = models.CharField(max_length=64, default="UTC")

    defence = models.CharField(
        _("When my queen is attacked"), max_length=5, choices=Defence, default=Defence.BLOCK
    )
    auto_wake = models.BooleanField(
        _("Pick a bed for me when another player’s Jester lands on me"), default=False
    )
    confirm_moves = models.BooleanField(_("Confirm before sending a move"), default=False)
    show_helper = models.BooleanField(_("A helper shows me pairs and sums"), default=False)
    goes_on = models.BooleanField(
        _("After my move, go on to the next game that waits"), default=False
    )
    mute_talk = models.BooleanField(_("Mute what other players say"), default=False)

    mail_nudges = models.BooleanField(_("Remind me by e-mail"), default=True)
    push_nudges = models.BooleanField(_("Remind me with notifications"), default=False)
    chat_address = models.CharField(max_length=330, blank=True)  # secret: it can post to a chat
    chat_problem = models.CharField(max_length=9, choices=ChatProblem, blank=True)
    chose_reminders = models.BooleanField(default=False)  # so a table does not ask again
    # Translators: A label before a time of day. No reminder is sent in those hours.
    quiet_from = models.TimeField(_("Quiet hours from"), null=True, blank=True)
    quiet_until = models.TimeField(_("Quiet hours until"), null=True, blank=True)
    # Translators: A label before a time of day.
    digest_at = models.TimeField(_("One daily e-mail instead, at"), null=True, blank=True)
    away_until = models.DateTimeField(null=True, blank=True, editable=False)

    is_hidden = models.BooleanField(_("Hide my profile and keep me off the boards"), default=False)
    invited_by = models.CharField(
        _("Who may invite me"), max_length=6, choices=Inviters, default=Inviters.ANYONE
    )
    is_simulated = models.BooleanField(default=False)
    # A deleted account stays as a nameless row, so that the others' games and ratings stay whole.
    is_deleted = models.BooleanField(default=False)

    suspensions = models.PositiveIntegerField(default=0, editable=False)

    objects = UserManager()  # type: ignore[misc]

    class Meta:
        # Not AbstractUser's, whose names are translated.
        indexes = [
            models.Index(
                fields=["former_name"], name="renamed", condition=models.Q(former_name__gt="")
            )
        ]
        constraints = [
            models.CheckConstraint(
                name="only_locals_have_an_owner",
                condition=models.Q(kind="local", device_of__isnull=False)
                | (~models.Q(kind="local") & models.Q(device_of__isnull=True)),
            )
        ]

    def save(self, **options: Any) -> None:
        """Writes only what was changed, and nothing to an account that was deleted meanwhile."""
        if self._state.adding or self.pk is None:
            super().save(**options)
            return self.remember()
        given = options.get("update_fields")
        names = self.changed_fields() if given is None else set(given)
        if "username" in names:
            names |= {"name_key", "name_look"}
        with transaction.atomic():
            locked = User.objects.select_for_update(no_key=True)
            stored = locked.filter(pk=self.pk, is_deleted=False).first()
            if stored is None or not names:
                return None
            if is_suspended := "is_active" in names and stored.is_active and not self.is_active:
                self.suspensions = stored.suspensions + 1
                names.add("suspensions")
            # `_password` is unset when signing in merely renews the hash of the same password.
            if is_suspended or ("password" in names and vars(self).get("_password")):
                hooks.signed_out(self)
            options["update_fields"] = names
            super().save(**options)
        return self.remember(names)

    def get_session_auth_hash(self) -> str:
        """A suspension changes it, so the sessions from before stay ended afterwards."""
        return _auth_hash(self.password, settings.SECRET_KEY) + str(self.suspensions or "")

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
    def name(self) -> str:
        """The name that family and friends see; strangers may see another."""
        if self.is_bot:
            return self.public_name
        return self.nickname or self.generated_nickname or self.username

    @property
    def public_name(self) -> str:
        """What strangers see: never a guest's own words, nor an abusive name from release 1.0.0."""
        if self.generated_nickname:
            return self.generated_nickname
        if self.is_bot:
            return marked_as_bot(self.username)
        if is_abusive(self.username):
            return nicknames.generated(self.avatar, self.pk)
        return self.username

    @property
    def is_member(self) -> bool:
        return self.kind == PlayerKind.MEMBER

    @property
    def is_guest(self) -> bool:
        return self.kind == PlayerKind.GUEST

    @property
    def is_local(self) -> bool:
        """A request is theirs only on their side of that device."""
        return self.kind == PlayerKind.LOCAL

    @property
    def is_bot(self) -> bool:
        return self.kind == PlayerKind.BOT

    @property
    def is_listed(self) -> bool:
        is_shown = not (self.is_hidden or is_abusive(self.username))
        return self.is_active and (self.is_member or self.is_bot) and is_shown


@lru_cache(maxsize=1024)
def _auth_hash(password: str, _signing_key: str) -> str:
    """Django's own, remembered, since every move and every push asks for it."""
    return AbstractUser.get_session_auth_hash(User(password=password))


class Block(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="blocks")
    blocked = models.ForeignKey(User, models.CASCADE, related_name="blocked_by")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "blocked"], name="one_block")]

    def __str__(self) -> str:
        return f"{self.user_id} blocks {self.blocked_id}"


class Consent(models.Model):
    """That `owner` may seat `user` on their device, given by `user` or whoever looks after them."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    owner = models.ForeignKey(User, models.CASCADE, related_name="+")
    is_given = models.BooleanField(default=False)  # False while it is only requested

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "owner"], name="one_consent")]

    def __str__(self) -> str:
        return f"{self.user_id} on the device of {self.owner_id}"


class Key(models.Model):
    """A key made at first start. In the database, every machine and every backup has it."""

    name = models.CharField(primary_key=True, max_length=20)
    value = models.TextField()

    def __str__(self) -> str:
        return self.name


class Letter(Outgoing):
    """A mail about an account. A worker sends it, so no request waits for a mail server."""

    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="letters")
    address = models.CharField(max_length=254, db_index=True)
    kind = models.CharField(max_length=100)
    content = models.JSONField(default=dict)
    created_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(null=True, db_index=True)

    def __str__(self) -> str:
        return f"{self.kind} for {self.user_id}"

    @property
    def has_failed(self) -> bool:
        """Whether the latest attempt to send it failed."""
        return self.state == State.FAILED or (self.state == State.PENDING and self.attempts > 0)


class Repeat(models.Model):
    """A tap that was acted on, and what came of it. See repeats.py."""

    key = models.CharField(primary_key=True, max_length=80)
    result = models.CharField(max_length=40, blank=True)
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key


class Ticket(models.Model):
    """A link or a mailed code that signs in, once. Only its digest is kept."""

    digest = models.CharField(primary_key=True, max_length=64)
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="tickets")
    # Whoever made it for someone in their care. It works only while they look after that player.
    issuer = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    seal = models.CharField(max_length=64, blank=True)  # changes with the password or a suspension
    then = models.CharField(max_length=500, blank=True)  # the page to go on to
    expires_at = models.DateTimeField(db_index=True)
    is_spent = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Ticket for {self.user_id}"
